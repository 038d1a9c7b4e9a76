package gogen

import "github.com/skulk-go/skulk/grl/internal/network"

// maxRepeatedInputs is how many inputs each type of a file lists for itself. More are listed once, or the output
// would grow with behaviors times inputs.
const maxRepeatedInputs = 8

// inputs is the struct In, which is the same in every type of a file.
type inputs struct {
	ports  []*network.Port
	fields map[*network.Port]string
	alias  string // its name, if it is listed once
}

func (f *goFile) declareInputs(nets []*network.Network) {
	f.inputs = inputs{ports: nets[0].Inputs, fields: map[*network.Port]string{}}
	names := newScope()
	for _, port := range f.inputs.ports {
		f.inputs.fields[port] = names.claim(exported(port.Name))
	}
	if len(nets) > 1 && len(f.inputs.ports) > maxRepeatedInputs {
		f.inputs.alias = f.globals.claim(f.prefix + "inputs")
		f.printf("\n// %s is the field In of every behavior in this file.", f.inputs.alias)
		f.inputStruct("type " + f.inputs.alias + " =")
	}
}

func (f *goFile) inField() {
	f.printf("// In holds the inputs. Set them before each tick.")
	if f.inputs.alias != "" {
		f.printf("In %s", f.inputs.alias)
	} else {
		f.inputStruct("In")
	}
}

func (f *goFile) inputStruct(head string) {
	f.printf("%s struct {", head)
	for _, port := range f.inputs.ports {
		f.field(f.inputs.fields[port], tagged(f.apiType(port.Type), port.Tag()), port.Doc)
	}
	f.printf("}")
}
