package export

import "strings"

const wordJoiner = "\u2060"

// emoticonJoiner puts an invisible word joiner into each text that a Moodle site shows as an emoticon by default.
// Writing a character as an entity would not do, since Moodle's editor decodes entities.
var emoticonJoiner = func() *strings.Replacer {
	var pairs []string
	for _, emoticon := range [...]string{
		":-)", ":)", ":-D", ";-)", ":-/", "V-.", ":-P", ":-p", "B-)", "^-)", "8-)", ":o)", ":-(", ":(", "8-.", ":-I", ":-X",
		"8-o", "P-|", "8-[", "(grr)", "xx-P", "|-.", "}-]", "(h)", "(heart)", "(y)", "(n)", "(martin)", "( )",
	} {
		pairs = append(pairs, emoticon, emoticon[:1]+wordJoiner+emoticon[1:])
	}
	return strings.NewReplacer(pairs...)
}()

// withoutEmoticons breaks up the texts that Moodle would show as emoticons, such as the part label "(h)" as a heart.
// The second pass is for two emoticons that overlap, as in ":(h)".
func withoutEmoticons(markup string) string {
	return emoticonJoiner.Replace(emoticonJoiner.Replace(markup))
}
