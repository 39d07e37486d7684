// Rewrites a program so that one process can run it again and again, each time with fresh variables.
//
// It reads `main.go`, and writes `served/main.go` and `served/go.mod`. The arguments are the imported
// packages, each as PATH=FILE, where the file holds what the compiler exports of it.
package main

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"log"
	"os"
	"sort"
	"strings"
)

// Each name that is added starts with this.
const ours = "disprove_"

type insertion struct {
	at   token.Pos
	text string
}

type program struct {
	source     []byte
	file       *ast.File
	pkg        *types.Package
	info       types.Info
	insertions []insertion
}

func main() {
	p := load()
	ast.Inspect(p.file, p.guard)
	run := p.resetVariables() + p.callInits() + "main()"
	p.insert(p.file.Name.End(), fmt.Sprintf(`; import %s "disprove/server"`, ours))
	for _, declaration := range p.file.Decls {
		if general, is := declaration.(*ast.GenDecl); !is || general.Tok != token.IMPORT {
			// `Run` is reached through an interface, so this depends on no variable and is initialized first.
			p.insert(declaration.Pos(), fmt.Sprintf("var _ = %[1]s.Serve(%[1]sprogram{}); ", ours))
			break
		}
	}
	text := p.text(1, token.Pos(len(p.source)+1))
	text += fmt.Sprintf("\ntype %[1]sprogram struct{}\nfunc (%[1]sprogram) Run() {\n%s\n}\n", ours, run)
	check(os.WriteFile("served/main.go", []byte(text), 0o666))
	// A file outside any module, as the plain build's is, has the newest version of the language.
	versions := build.Default.ReleaseTags
	newest := strings.TrimPrefix(versions[len(versions)-1], "go")
	check(os.WriteFile("served/go.mod", []byte("module disprove\ngo "+newest+"\n"), 0o666))
}

func load() *program {
	exports := map[string]string{}
	for _, argument := range os.Args[1:] {
		path, file, _ := strings.Cut(argument, "=")
		exports[path] = file
	}
	open := func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) }
	files := token.NewFileSet()
	p := &program{info: types.Info{Uses: map[*ast.Ident]types.Object{}, Types: map[ast.Expr]types.TypeAndValue{}}}
	var err error
	p.source, err = os.ReadFile("main.go")
	check(err)
	p.file, err = parser.ParseFile(files, "main.go", p.source, 0)
	check(err)
	config := types.Config{Importer: importer.ForCompiler(files, "gc", open)}
	p.pkg, err = config.Check("main", files, []*ast.File{p.file}, &p.info)
	check(err)
	return p
}

// Has `os.Exit` end only the run, and has whatever might leave a trace abandon it.
func (p *program) guard(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.GoStmt:
		p.insert(node.Pos(), ours+`.Refuse("it starts a goroutine", 0); `)
	case *ast.SelectorExpr:
		if p.isFromLibrary(node.Sel) {
			p.wrap(node, p.info.Uses[node.Sel])
			return false
		}
	case *ast.Ident:
		// It comes from an import with a dot.
		if p.isFromLibrary(node) {
			p.wrap(node, p.info.Uses[node])
		}
	}
	return true
}

// Whether it names a function or a variable of another package. Fields and methods belong to values.
func (p *program) isFromLibrary(name *ast.Ident) bool {
	switch object := p.info.Uses[name].(type) {
	case *types.Func, *types.Var:
		return object.Pkg() != nil && object.Pkg() != p.pkg && object.Parent() == object.Pkg().Scope()
	}
	return false
}

func (p *program) wrap(mention ast.Node, object types.Object) {
	path, name := object.Pkg().Path(), object.Name()
	if path == "os" && name == "Exit" {
		p.insert(mention.Pos(), ours+".Exit(")
	} else if !isHarmless(path, name) {
		p.insert(mention.Pos(), fmt.Sprintf("%s.Refuse(\"it uses `%s.%s`\", ", ours, object.Pkg().Name(), name))
	} else {
		return
	}
	p.insert(mention.End(), ")")
}

// The statements that give the package's variables their first values, in the order that Go does.
func (p *program) resetVariables() string {
	var zeroes, constants, others strings.Builder
	for _, imported := range p.pkg.Imports() {
		if imported.Path() == "math/rand" {
			// Each minor version of Go adds one tag.
			fmt.Fprintf(&zeroes, "%s.SeedRandom(%d < 20)\n", ours, len(build.Default.ReleaseTags))
		}
	}
	for _, name := range p.pkg.Scope().Names() {
		if _, isVariable := p.pkg.Scope().Lookup(name).(*types.Var); isVariable {
			fmt.Fprintf(&zeroes, "%s.Clear(&%s)\n", ours, name)
		}
	}
	for _, initializer := range p.info.InitOrder {
		var names []string
		for _, variable := range initializer.Lhs {
			names = append(names, variable.Name())
		}
		// The compiler puts constants in the executable, so they are there before any initializer runs.
		statements, value := &others, initializer.Rhs
		if p.info.Types[value].Value != nil {
			statements = &constants
		}
		fmt.Fprintf(statements, "%s = %s\n", strings.Join(names, ", "), p.text(value.Pos(), value.End()))
	}
	return zeroes.String() + constants.String() + others.String()
}

// An `init` function cannot be called, so each gets another name.
func (p *program) callInits() (calls string) {
	for number, declaration := range p.file.Decls {
		if function, is := declaration.(*ast.FuncDecl); is && function.Recv == nil && function.Name.Name == "init" {
			prefix := fmt.Sprint(ours, number)
			p.insert(function.Name.Pos(), prefix)
			calls += prefix + "init()\n"
		}
	}
	return calls
}

func (p *program) insert(at token.Pos, text string) {
	p.insertions = append(p.insertions, insertion{at, text})
}

// A part of the source with what has been inserted in it. Positions count from 1.
func (p *program) text(start, end token.Pos) string {
	sort.SliceStable(p.insertions, func(i, j int) bool { return p.insertions[i].at < p.insertions[j].at })
	var text strings.Builder
	for _, insertion := range p.insertions {
		if start <= insertion.at && insertion.at <= end {
			text.Write(p.source[start-1 : insertion.at-1])
			text.WriteString(insertion.text)
			start = insertion.at
		}
	}
	return text.String() + string(p.source[start-1:end-1])
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
