package e2e

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// sources returns the product's files under some folders, by their paths from the top.
func sources(t *testing.T, folders ...string) map[string]*ast.File {
	files := map[string]*ast.File{}
	for _, folder := range folders {
		rig.Must(t, fs.WalkDir(os.DirFS(".."), folder, func(path string, _ fs.DirEntry, err error) error {
			if err == nil && strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
				files[path], err = parser.ParseFile(token.NewFileSet(), "../"+path, nil, 0)
			}
			return err
		}))
	}
	return files
}

// each calls visit for the nodes of one type.
func each[T ast.Node](root ast.Node, visit func(T)) {
	for node := range ast.Preorder(root) {
		if typed, ok := node.(T); ok {
			visit(typed)
		}
	}
}

func TestArchitectureListsEveryLock(t *testing.T) {
	t.Parallel()
	locks := []string{"team.steering.turn", "worktree.Maker.turns"} // channels
	for _, file := range sources(t, "ctl", "mux", "pane", "vt") {
		note := func(owner string, kind ast.Expr, names []*ast.Ident) {
			if kind != nil && strings.HasSuffix(types.ExprString(kind), "Mutex") {
				locks = append(locks, file.Name.Name+owner+"."+names[0].Name)
			}
		}
		each(file, func(spec *ast.ValueSpec) { note("", spec.Type, spec.Names) })
		each(file, func(spec *ast.TypeSpec) {
			each(spec, func(field *ast.Field) { note("."+spec.Name.Name, field.Type, field.Names) })
		})
	}
	page, err := os.ReadFile("../docs/architecture.md")
	rig.Must(t, err)
	_, section, _ := strings.Cut(string(page), "## Locks")
	section, _, _ = strings.Cut(section, "A wait checks")
	var listed []string
	for _, match := range regexp.MustCompile("`([a-z]+(\\.\\w+)+)`").FindAllStringSubmatch(section, -1) {
		listed = append(listed, match[1])
	}
	slices.Sort(locks)
	slices.Sort(listed)
	check.Equal(t, listed, locks)
}

func TestEveryGoroutineInTheServerContainsAPanic(t *testing.T) {
	t.Parallel()
	// The first calls only collectAll, which recovers. The second is a pane's finishRun.
	allowed := []string{"pane/internal/proc/local.go: (func() literal)", "pane/internal/proc/local.go: l.adopted[pid].onExit"}
	files := sources(t, "mux", "pane")
	bodies := map[string]*ast.BlockStmt{}
	for path, file := range files {
		each(file, func(f *ast.FuncDecl) { bodies[filepath.Dir(path)+" "+f.Name.Name] = f.Body })
	}
	var bare []string
	for path, file := range files {
		if isClient := strings.HasPrefix(path, "mux/tui/") || strings.HasPrefix(path, "mux/internal/web/"); isClient {
			continue
		}
		started := func(f ast.Expr) {
			var body *ast.BlockStmt
			switch f := f.(type) {
			case *ast.FuncLit:
				body = f.Body
			case *ast.SelectorExpr:
				body = bodies[filepath.Dir(path)+" "+f.Sel.Name]
			}
			if body != nil {
				first, isDeferred := body.List[0].(*ast.DeferStmt)
				if isDeferred && strings.HasSuffix(strings.ToLower(types.ExprString(first.Call.Fun)), "contain") {
					return
				}
			}
			bare = append(bare, path+": "+types.ExprString(f))
		}
		each(file, func(statement *ast.GoStmt) { started(statement.Call.Fun) })
		each(file, func(call *ast.CallExpr) {
			name := types.ExprString(call.Fun)
			isGroupsGo := strings.HasSuffix(name, ".Go") && len(call.Args) == 1
			if isGroupsGo || strings.HasSuffix(name, ".AfterFunc") {
				started(call.Args[len(call.Args)-1])
			}
		})
	}
	slices.Sort(bare)
	check.Equal(t, bare, allowed)
}

func TestOneFileWritesAJobAndOneAPromptBox(t *testing.T) {
	t.Parallel()
	// Package team calls a job j, or reaches it through a field.
	owned := map[string]*regexp.Regexp{"job.go": regexp.MustCompile(`(^j|\.job|\.former)\.\w+$`), "prompt.go": regexp.MustCompile(`(^b|\.box)\.\w+$`)}
	writers := map[string]bool{}
	for path, file := range sources(t, "mux/internal/team") {
		written := func(target ast.Expr) {
			for owner, field := range owned {
				if field.MatchString(types.ExprString(target)) {
					writers[filepath.Base(path)+" writes the state of "+owner] = true
				}
			}
		}
		each(file, func(statement *ast.IncDecStmt) { written(statement.X) })
		each(file, func(statement *ast.AssignStmt) {
			for _, target := range statement.Lhs {
				written(target)
			}
		})
	}
	check.Equal(t, writers, map[string]bool{"job.go writes the state of job.go": true, "prompt.go writes the state of prompt.go": true})
}
