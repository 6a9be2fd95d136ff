import { all } from "./dom";

export type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

export function fieldsIn(within: ParentNode): Field[] {
  return all<Field>("input[name]:not([type=hidden]), textarea[name], select[name]", within);
}

export function isToggle(field: Field): field is HTMLInputElement {
  return field.type === "checkbox" || field.type === "radio";
}

/** What a field would send. */
export function stateOf(field: Field): string {
  return isToggle(field) ? String(field.checked) : field.value;
}

/** Makes a value the one that counts as unchanged, and leaves what the field holds. */
export function setDrawn(field: Field, value: string): void {
  const held = field.value;
  if (field instanceof HTMLSelectElement) for (const option of field.options) option.defaultSelected = option.value === value;
  else field.defaultValue = value;
  if (field.value !== held && field.validity.valid) field.value = held;
}

/** What each field held when its form was last sent. */
export const sentStates = new WeakMap<Field, string>();

/** Reports whether a field holds something that has been neither drawn nor sent. */
export function isUnsent(field: Field): boolean {
  return field.form && "sent" in field.form.dataset ? stateOf(field) !== sentStates.get(field) : isChanged(field);
}

export function isChanged(field: Field): boolean {
  if (field instanceof HTMLSelectElement) {
    const drawn = [...field.options].findIndex((option) => option.defaultSelected);
    return field.selectedIndex !== Math.max(0, drawn);
  }
  return isToggle(field) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
}
