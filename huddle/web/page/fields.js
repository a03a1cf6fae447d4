// A real <input> over each of Python's text fields. The finger lands on it, so the phone opens its keyboard.

import { $, offer, tell } from "./bridge.js";
import { pointers } from "./input.js";
import { fit, place } from "./stage.js";

const inputs = new Map();
let unsettled = null;

function make(id) {
  const input = document.createElement("input");
  Object.assign(input, { autocomplete: "off", spellcheck: false, enterKeyHint: "send" });
  input.setAttribute("autocorrect", "off");
  input.addEventListener("focus", () => tell("field", id, "focus", ""));
  input.addEventListener("input", () => tell("field", id, "edit", input.value));
  // A form of its own, since that is what every phone's Go key submits.
  const form = $("fields").appendChild(document.createElement("form"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    tell("field", id, "submit", input.value);
  });
  return form.appendChild(input);
}

/** Follow Python's focus, but not under a finger: the keyboard would move the screen in mid-tap. */
function settle() {
  if (!unsettled || pointers.down.size) return;
  const { active, eager } = unsettled, focused = document.activeElement;
  unsettled = null;
  if (focused === active) return;
  if (active && (eager || $("fields").contains(focused))) active.focus({ preventScroll: true });
  else if ($("fields").contains(focused)) focused.blur();
}

offer("fields", {
  show(fields, eager) {
    for (const [id, input] of inputs) {
      if (fields.every((field) => field.id !== id)) {
        inputs.delete(id);
        input.form.remove();
      }
    }
    for (const { id, label, text, upper, secret, area } of fields) {
      if (!inputs.has(id)) inputs.set(id, make(id));
      const input = inputs.get(id);
      input.setAttribute("aria-label", (input.placeholder = label));
      input.autocapitalize = upper ? "characters" : "off";
      Object.assign(input.style, { textTransform: upper ? "uppercase" : "", webkitTextSecurity: secret ? "disc" : "" });
      if (input.value !== text) input.value = text;
      place(input, area);
      input.style.fontSize = `${Math.max(16, parseFloat(input.style.height) * 0.36)}px`;
    }
    unsettled = { active: inputs.get(fields.find((field) => field.active)?.id), eager };
    settle();
    if (!pointers.down.size) fit();
  },
});

addEventListener("pointerup", () => requestAnimationFrame(() => requestAnimationFrame(settle)));
