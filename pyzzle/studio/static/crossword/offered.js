// The choices and limits of the form, as the server takes them from the options' declarations.
import { api } from "../api.js";

export const offered = await api("crossword/form");
