import { all } from "./dom";

export type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

export function fieldsIn(within: ParentNode): Field[] {
  return all<Field>("input[name]:not([type=hidden]), textarea[name], select[name]", within);
}

export function isToggle(field: Field): field is HTMLInputElement {
  return field.type === "checkbox" || field.type === "radio";
}

export function isChanged(field: Field): boolean {
  if (field instanceof HTMLSelectElement) {
    const drawn = [...field.options].findIndex((option) => option.defaultSelected);
    return field.selectedIndex !== Math.max(0, drawn);
  }
  return isToggle(field) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
}
