package argument

import "encoding/json"

// Bind returns clean values as their generated type.
func Bind[T any](values Values) (typed T, err error) {
	encoded, err := json.Marshal(values)
	if err == nil {
		err = json.Unmarshal(encoded, &typed)
	}
	return typed, err
}

// Of is the reverse of Bind.
func Of(typed any) (Values, error) {
	encoded, err := json.Marshal(typed)
	if err != nil {
		return nil, err
	}
	return Decode(encoded)
}

// Checked returns a value of a generated type tidied and valid.
func Checked[T any](schema *Schema, unchecked any) (typed T, err error) {
	values, err := Of(unchecked)
	if err == nil {
		values, err = schema.Clean(values)
	}
	if err != nil {
		return typed, err
	}
	return Bind[T](values)
}
