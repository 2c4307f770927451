// The text beside a finished puzzle. The labels of options come from the server, whose messages name them too.
import { strings } from "../strings.js";

const counted = (noun) => ({ count }) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const t = strings({
  en: {
    defaultTitle: "Criss Cross",
    rename: "Rename", title: "Title", done: "Done", stars: "{count} of 5 stars", problem: "Problem", answer: "Answer",
    sheet: "Sheet options and preview", side: "Sheet to preview", automatic: "Automatic", other: "Other…",
    example_paper: "148x210mm or 5x8in", example_language: "A code, such as tr", reset: "Reset the options",
    takeTitle: "Call it “{title}”", chosen: "{label}: {choice}",
    pickHint: "Choose a word, here or in the grid, to replace, pin or ban it, or to make it a starter word.",
    starter: "Starter word", starterHint: "Print this word in the problem’s grid", replace: "Replace…",
    looking: "Looking for words that fit…", candidates: counted("candidate"), firstShown: "the first {count} are shown",
    noCandidates: "No other word in the list fits here.", haveCandidates: "These have candidates:",
    ownWord: "Type any word", swap: "Replace", fits: "Letters that must stay",
    undo: "Undo", makeUnique: "Add given letters for one solution", replaced: "You replaced them",
    noRoomToUndo: "The browser has no room to keep the earlier steps, so after a reload they cannot be undone.",
    book: "Book", collect: "Add to the book", recollect: "Update in the book", collected: "✓ No. {number} in the book",
    puzzles: counted("puzzle"), pages: counted("page"), entryTitle: "Title of puzzle {number}", untitled: "No title",
    up: "Move puzzle {number} up", down: "Move puzzle {number} down", remove: "Remove puzzle {number}",
    edit: "Open", entryEdit: "Open puzzle {number}", searchRunning: "A search is running. Stop it, or wait for it.",
    entryJson: "Download puzzle {number} as JSON", removed: "Removed “{title}”.", restore: "Put it back",
    titlePage: "Title page", addFiles: "Add JSON files…", bookOptions: "Front matter and page options", bind: "Download the book", bound: "{puzzles} on {pages}.",
    noRoomForBook: "The browser has no room to keep the book as it is now, so a reload will lose the last changes. "
      + "Download the book or its puzzles, or remove some.",
  },
  ja: {
    defaultTitle: "スケルトン",
    rename: "名前を変更", title: "タイトル", done: "決定", stars: "5段階中{count}", problem: "問題", answer: "解答",
    sheet: "紙面の設定とプレビュー", side: "プレビューする紙面", automatic: "自動", other: "その他…",
    example_paper: "例：148x210mm、5x8in", example_language: "言語コード（例：tr）", reset: "設定を元に戻す",
    takeTitle: "「{title}」にする", chosen: "{label}：{choice}",
    pickHint: "ここか盤面で単語を選ぶと、差し替え、固定、除外や、ヒントの単語の指定ができます。",
    starter: "ヒントにする", starterHint: "この単語を問題の盤面に最初から入れておきます", replace: "差し替え…",
    looking: "入る単語を探しています…", candidates: "候補{count}語", firstShown: "最初の{count}語を表示",
    noCandidates: "ここに入る単語は、リストにはほかにありません。", haveCandidates: "候補がある単語：",
    ownWord: "単語を直接入力", swap: "差し替える", fits: "変えられない文字",
    undo: "元に戻す", makeUnique: "ヒントを足して解を1通りにする", replaced: "差し替えた単語",
    noRoomToUndo: "ブラウザーの保存容量が足りないため、再読み込みすると元に戻せなくなります。",
    book: "問題集", collect: "問題集に追加", recollect: "問題集に反映", collected: "✓ 問題集の第{number}問",
    puzzles: "{count}問", pages: "{count}ページ", entryTitle: "第{number}問のタイトル", untitled: "タイトルなし",
    up: "第{number}問を上へ", down: "第{number}問を下へ", remove: "第{number}問を外す",
    edit: "開く", entryEdit: "第{number}問を開く", searchRunning: "探索中です。止めるか、終わるまでお待ちください。",
    entryJson: "第{number}問をJSONで保存", removed: "「{title}」を外しました。", restore: "元に戻す",
    titlePage: "扉のページ", addFiles: "JSONから追加…", bookOptions: "目次や紙面の設定", bind: "問題集のPDFを保存", bound: "全{puzzles}、{pages}です。",
    noRoomForBook: "ブラウザーの保存容量が足りないため、再読み込みすると問題集への最近の変更が失われます。"
      + "問題集か各問題のファイルを保存するか、問題を減らしてください。",
  },
});
