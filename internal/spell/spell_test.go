package spell

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRemedy(t *testing.T) {
	choices := []string{"skaarj", "sentry", "at"}
	for word, want := range map[string]string{
		"skarj":  `did you mean "skaarj"?`,
		"SENTRY": `did you mean "sentry"?`,
		"ta":     `did you mean "at"?`,
		"a":      "use one of at, sentry, skaarj",
		"dragon": "use one of at, sentry, skaarj",
	} {
		assert.Equal(t, want, Remedy(word, choices), word)
	}
}

func TestANameWithoutItsFamilyIsFound(t *testing.T) {
	assert.Equal(t, "doom/imp1", Nearest("imp1", []string{"doom/imp2", "doom/imp1", "limp1"}))
}

func TestAVeryLongWordIsNotCompared(t *testing.T) {
	long := strings.Repeat("a", 1<<20)
	assert.Empty(t, Nearest(long+"b", []string{long + "c"}))
}
