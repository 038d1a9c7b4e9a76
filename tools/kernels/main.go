// Command kernels writes the AVX2 assembly of the wall index. Run it with "go generate ./perception/...".
//
// The assembly finds the fields of Go structs through go_asm.h, and its constants in Go variables, so neither is
// repeated here. It uses no fused multiply-add.
package main

import (
	"fmt"
	"log"
	"os"
	"regexp"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
)

// asm collects the instructions.
var asm = build.NewContext()

var packages = map[string][]func(){
	"grid": {scan},
	"tree": {castFan, childrenIn, wallsIn},
}

// avx512Register matches what avo falls back on when sixteen vector registers are not enough.
var avx512Register = regexp.MustCompile(`\b[XY](1[6-9]|[23]\d)\b`)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: kernels PACKAGE FILE")
	}
	if err := generate(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func generate(name, out string) error {
	if packages[name] == nil {
		return fmt.Errorf("no kernels for package %q: use grid or tree", name)
	}
	asm.ConstraintExpr("!purego")
	for _, kernel := range packages[name] {
		kernel()
	}
	file, err := asm.Result()
	if err != nil {
		return err
	}
	file.Includes = append(file.Includes, "go_asm.h")
	if err := pass.Compile.Execute(file); err != nil {
		return err
	}
	text, err := printer.NewGoAsm(printer.Config{Name: "tools/kernels"}).Print(file)
	if err != nil {
		return err
	}
	if register := avx512Register.Find(text); register != nil {
		return fmt.Errorf("a kernel of package %s needs %s, which AVX2 lacks: keep fewer values live", name, register)
	}
	return os.WriteFile(out, text, 0o644)
}
