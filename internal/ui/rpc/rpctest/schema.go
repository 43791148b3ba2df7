// Package rpctest describes a page's calls as a JSON Schema, which .ci/scripts/check turns into the scripts' types.
// Only tests import it, which keeps the schema library out of the binary.
package rpctest

import (
	"encoding"
	"encoding/json"
	"flag"
	"maps"
	"os"
	"path"
	"reflect"
	"slices"
	"testing"

	"github.com/invopop/jsonschema"

	"gametree/internal/ui/rpc"
)

var schemaFile = flag.String("schema", "", "write the JSON Schema of the page's calls to this file")

// Schema checks that the types of all the calls can be described, and writes the schema if -schema names a file.
// The schema's root, Calls, has the request and the reply of each call, by the call's name.
func Schema[Context any](t *testing.T, handlers map[string]rpc.Handler[Context]) {
	t.Helper()
	reflector := jsonschema.Reflector{Anonymous: true, Mapper: customJSON(t), Namer: namer[Context]}
	calls := object()
	calls.Title, calls.Definitions = "Calls", jsonschema.Definitions{}
	describe := func(goType reflect.Type) *jsonschema.Schema {
		schema := reflector.ReflectFromType(goType)
		maps.Copy(calls.Definitions, schema.Definitions)
		schema.Version, schema.Definitions = "", nil
		return schema
	}
	for _, name := range slices.Sorted(maps.Keys(handlers)) {
		call := object()
		require(call, "request", describe(handlers[name].Request))
		require(call, "reply", describe(handlers[name].Reply))
		require(calls, name, call)
	}
	data, err := json.Marshal(calls)
	if err == nil && *schemaFile != "" {
		err = os.WriteFile(*schemaFile, data, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func object() *jsonschema.Schema {
	return &jsonschema.Schema{
		Type: "object", Properties: jsonschema.NewProperties(), AdditionalProperties: jsonschema.FalseSchema,
	}
}

func require(object *jsonschema.Schema, name string, property *jsonschema.Schema) {
	object.Properties.Set(name, property)
	object.Required = append(object.Required, name)
}

// namer returns a type's name in the schema. Outside Context's package it has its package's name first: paperStudent.
func namer[Context any](goType reflect.Type) string {
	home := reflect.TypeFor[Context]()
	if home.Kind() == reflect.Pointer {
		home = home.Elem()
	}
	if goType.Name() == "" || goType.PkgPath() == home.PkgPath() {
		return goType.Name()
	}
	return path.Base(goType.PkgPath()) + goType.Name()
}

// customJSON returns a Mapper that gives a type which marshals itself the schema of a string or a number, and fails the
// test if its JSON is neither. For other types the Mapper returns nil, so that their fields describe them.
func customJSON(t *testing.T) func(reflect.Type) *jsonschema.Schema {
	return func(goType reflect.Type) *jsonschema.Schema {
		zero := reflect.New(goType).Interface()
		switch zero.(type) {
		case encoding.TextMarshaler:
			return &jsonschema.Schema{Type: "string"}
		case json.Marshaler:
			data, err := json.Marshal(zero)
			if err != nil || json.Unmarshal(data, new(float64)) != nil {
				t.Errorf("%s marshals itself, and not as text or a number: give the page a plain struct", goType)
			}
			return &jsonschema.Schema{Type: "number"}
		}
		return nil
	}
}
