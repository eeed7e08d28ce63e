package layout_test

import (
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"path/filepath"
	"strings"
	"testing"
)

// A program outside the module cannot name an internal type, so the packages of docs/library.md must not ask it to.
func TestLibraryNamesNoInternalType(t *testing.T) {
	for dir := range strings.FieldsSeq(`check check/encodingtest solvers solvers/registry solvers/solvertest
		encode/cnf encode/encodings encode/linear encode/logic encode/dimacs encode/opb encode/smtlib
		frontends/load frontends/petri frontends/predicate frontends/trace frontends/source frontends/formula
		frontends/reach frontends/unfold frontends/program frontends/vassb`) {
		pkg, err := build.ImportDir(filepath.Join("../..", dir), 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range pkg.GoFiles {
			files := token.NewFileSet()
			file, err := parser.ParseFile(files, filepath.Join(pkg.Dir, name), nil, parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			for _, use := range internalTypes(file) {
				t.Errorf("%v: the API has %s.%s", files.Position(use.Pos()), use.X, use.Sel)
			}
		}
	}
}

func internalTypes(file *ast.File) (uses []*ast.SelectorExpr) {
	internal := map[string]bool{}
	for _, spec := range file.Imports {
		imported := strings.Trim(spec.Path.Value, `"`)
		internal[path.Base(imported)] = strings.Contains(imported, "/internal/")
	}
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.FuncDecl:
			if n.Recv == nil || ast.IsExported(strings.TrimLeft(types.ExprString(n.Recv.List[0].Type), "*")) {
				ast.Inspect(n.Type, visit)
			}
			return false
		case *ast.ValueSpec:
			return false
		case *ast.TypeSpec:
			return !n.Assign.IsValid() // an alias gives the type a public name
		case *ast.SelectorExpr:
			if internal[types.ExprString(n.X)] {
				uses = append(uses, n)
			}
		}
		return true
	}
	ast.FileExports(file)
	ast.Inspect(file, visit)
	return uses
}
