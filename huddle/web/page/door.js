// What is on show while Python loads: the name can be typed at once.

import { $, tell } from "./bridge.js";

const name = $("player"), button = $("welcome").querySelector("button");
let invited = false, wanted = false, loaded = false;

export function open(fragment, savedName) {
  const code = new URLSearchParams(`code=${fragment.slice(1)}`).get("code").replaceAll("-", " ").trim();
  invited = code !== "";
  $("invited").hidden = !invited;
  $("invited").lastElementChild.textContent = code.slice(0, 64);
  if (invited) button.textContent = "Join";
  name.value ||= savedName;
  if ($("welcome").dataset.pressed) want();
}

/** Someone who is back, or who has no room to join and is not typing, need press nothing. */
export async function ready(returning, complete) {
  if (invited) await complete;  // a room needs all of it
  loaded = true;
  $("loaded").value = 1;
  $("step").textContent = "Ready when you are";
  if (wanted || returning || (!invited && document.activeElement !== name)) enter();
}

function enter() {
  if (!$("trouble").hidden) return;
  tell("enter", name.value);
  name.blur();
  $("door").hidden = true;
  $("stage").inert = false;
}

function want() {
  wanted = button.disabled = true;
  button.textContent = "One moment…";
  if (loaded) enter();
}

$("welcome").addEventListener("submit", want);
