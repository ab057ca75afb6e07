package ctl

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
)

// Choice is a request's field that takes one of a few words.
type Choice struct {
	Field  string // its name in JSON
	Noun   string // what a failure calls it, if not Field
	Values []string
	// Optional says that it may be empty.
	Optional bool
	// AnySpelling says that letter case, dashes and underscores do not count.
	AnySpelling bool
}

// Allowed returns the words that a request's field takes, by the field's name in JSON.
func Allowed(request Message, field string) []string {
	for _, choice := range kindOf(request).Choices {
		if choice.Field == field {
			return slices.Clone(choice.Values)
		}
	}
	return nil
}

// CheckChoices fails with InvalidRequest if a field holds a word that it does not take.
func CheckChoices(request Message) error {
	for _, choice := range kindOf(request).Choices {
		word := fieldNamed(request, choice.Field)
		if !choice.takes(word) {
			return InvalidRequest.Errorf("unknown %s %q; use %s", cmp.Or(choice.Noun, choice.Field), word, eitherOf(choice.Values))
		}
	}
	return nil
}

func (c Choice) takes(word string) bool {
	if word == "" {
		return c.Optional
	}
	if !c.AnySpelling {
		return slices.Contains(c.Values, word)
	}
	bare := strings.NewReplacer("-", "", "_", "").Replace
	return slices.ContainsFunc(c.Values, func(value string) bool { return strings.EqualFold(bare(value), bare(word)) })
}

func fieldNamed(request Message, name string) string {
	value := reflect.Indirect(reflect.ValueOf(request))
	for _, field := range reflect.VisibleFields(value.Type()) {
		if inJSON, _, _ := strings.Cut(field.Tag.Get("json"), ","); inJSON == name {
			return value.FieldByIndex(field.Index).String()
		}
	}
	return ""
}

func eitherOf(words []string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}
