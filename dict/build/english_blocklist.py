"""Slurs, obscenities and sexual terms to keep out of English lists. Model-curated; offensive by nature.

Entries are regular expressions. A word with a common innocent sense (prick, screw, tart) stays unless the
offensive sense is what a child would see first.
"""

import re

# Blocked anywhere in a word.
_PARTS = """
fuck shit cunt nigg(er|a|r) whor(e|ing|ish) bitch slut piss bastard asshole arsehole (jack|dumb|smart|bad|kick)ass
bollock ballock bollix bugger blowjob dickhead cocksuck damn(?!if) porn (?<!scl)erot(ic|ism|og|oman) orgas masturb
cunnilin sodom[iy] pederast p.?edophil necrophil zoophil copro(phil|lal|phag) fornica copulat prostitut nymphoman
masochis clitor vagin(a|it|is|ec|o) genital testic(le|ul) phall(us|i) aphrodis sex(?!t|en|ag|ang|c|par)
paraphili scopophil fellat
"""
# Blocked at the start of a word.
_STEMS = """
fagg?ot negr(o|ess|it|il) mulatt quadroon octoroon pi[ck]+aninn darke?y darkie wetback redskin paleface honk(y|ie)
whitey blackamoor blackface golliwog jigaboo raghead towelhead halfbreed mongol(oid|ism) cretin shiks schvar
wank(?!el) twat(?!tle) dildo jism crap(?!e|pies?$|ul|aud|shoot) bullcrap fart(?!h|l) turd(?!i|uck) arse(?![nu]) butthole
harlot strumpet trollop floo[zs] hussy hussies brothel bordello bawd streetwalk callgirl courtesan concubin gigolo
catamit dominatri stript(ease|easi) lecher lewd lasciv licentious salaci libid raunch smutt incest molest perversion
pervert orgy orgies orgiast coit(us|al|ion) ejacul foreplay lovemak outercourse intercourse erogen onanis priap voyeur
sadis fetish bestialit cuckold satyrias transvesti trann(y|ie) poofter poove nympho penis penile scrot(um|a) vulv
foreskin prepuc pudend smegma gonorrh syphili venereal chlamydia herpes deflower debauch skank scumbag douch
retard(?!an|er|ing|ative|ment) spastic schmuck shmuck schlong cojones frigg?in gangbang hermaphrodit nook(y|ie)
horn(y|ier|iest|iness) kink(y|ier|iest|ily|iness) rand(y|ier|iest|iness) buttock nipple pussy(?!cat|foot) pussie
nigrif nigritud gypsy gipsy jewfish lesbian spermic cockup queer(er|est|ly|ness)
"""
# Blocked as whole words, with -s, -es, -ed and -ing.
_WORDS = """
abo anal anally anus ass bimbo bint bondage boner bonk boob boobies booby boong butch chink clit cock condom
coolie coon cooze crip cum dago dick dink dong dyke erection fag faggy fagged fagging fanny fannies gimp gimpy
gippo gook goy goyim goyish greaser gringo gyp gypped gypping gypper gypster gypsy gypsies gipsy gipsies harem
homo hooker hooter hymen jew kaffir kafir kike kraut lech lez lezzie lezzy lust lustful lustfully mammy mammies
midget minge moron moronic nance nancy nonce ofay papist popery popish pecker penes perv pimp pom pommy pommie pommies
ponce poncy poncing poof poofy poon poontang prat pube pubic pud putz queer quim rape raped raping raper rapist
rectum rectal sambo semen shag shagged shagging sheeny sheenies sissy sissies slag smut sod sodded sodding spaz
sperm spic spick spik spunk squaw stripper testes testis tit titty titties tosser wench willy willies wog wop yid
sext dagoes bohunk hunky polack heeb hymie darkies shemale ladyboy lesbo quickie wazoo heinie
"""
_INNOCENT = """
congenital congenitally congenitalness mishit mishits mishitting shiitake shitake shittim shittah shittahs shittimwood
snigger sniggers sniggered sniggering sniggerer sniggerers sniggeringly debugger debuggers humbugger humbuggers
humbuggery inspissate inspissated inspissates inspissating inspissation jitterbugger prate prated prates prating
cripes unisex cocked cocking spiked spikes spiking spiced spices spicing pomes cumin butches assess
"""

_BLOCKED = re.compile(
    "{}|^(?:{})|^(?:{})(?:s|es|ed|ing)?$".format(*("|".join(group.split()) for group in (_PARTS, _STEMS, _WORDS)))
)
_ALLOWED = frozenset(_INNOCENT.split())


def is_blocked(word: str) -> bool:
    """Whether a lower-case word is unfit for a children's puzzle."""
    return word not in _ALLOWED and _BLOCKED.search(word) is not None
