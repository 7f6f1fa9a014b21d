package weburl

import (
	"encoding/hex"
	"strings"
)

// PercentDecode decodes each valid escape and leaves any other "%" as it is.
func PercentDecode(text string) string {
	if !strings.Contains(text, "%") {
		return text
	}
	decoded := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		if text[i] == '%' && i+2 < len(text) {
			if longer, err := hex.AppendDecode(decoded, []byte(text[i+1:i+3])); err == nil {
				decoded, i = longer, i+2
				continue
			}
		}
		decoded = append(decoded, text[i])
	}
	return string(decoded)
}
