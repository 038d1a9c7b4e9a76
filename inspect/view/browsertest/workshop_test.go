package browsertest

import (
	"bufio"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// workshop is a folder to run the command in.
type workshop struct {
	*testing.T
	dir string
}

func (w workshop) write(name, content string) {
	require.NoError(w, os.WriteFile(filepath.Join(w.dir, name), []byte(content), 0o600))
}

func (w workshop) command(args ...string) *exec.Cmd {
	command := exec.Command(skulk, args...)
	command.Dir = w.dir
	return command
}

func (w workshop) run(args ...string) string {
	out, err := w.command(args...).CombinedOutput()
	require.NoError(w, err, string(out))
	return string(out)
}

// page returns the address of the page that a command writes.
func (w workshop) page(args ...string) string {
	w.run(append(args, "--no-png", "--html", "run.html")...)
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(filepath.Join(w.dir, "run.html"))}).String()
}

// serve starts skulk watch, and returns the address that it prints.
func (w workshop) serve(args ...string) (url string, stop func()) {
	server := w.command(append([]string{"watch", "--no-open"}, args...)...)
	out, err := server.StdoutPipe()
	require.NoError(w, err)
	require.NoError(w, server.Start())
	stop = func() {
		_ = server.Process.Kill()
		_ = server.Wait()
	}
	w.Cleanup(stop)
	url, err = bufio.NewReader(out).ReadString('\n')
	require.NoError(w, err)
	return strings.TrimSpace(url), stop
}
