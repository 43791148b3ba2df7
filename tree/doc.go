// Package tree holds game trees: their nodes, values and labels, the bracket notation, and the games that trees
// are built from. Package notation reads the other ways in which people write a tree.
//
// [Parse] makes a [Tree] from brackets, [Build] makes a [Shape] for a generator to fill with values, and [Game.Tree]
// makes a tree from the rules of a game. [Tree.String] writes a tree as records hold it: a record is a question
// stored as JSON.
//
// The files:
//   - shape, tree, value, label and leafset: the data. A Shape is the nodes, and a Tree is a Shape with values.
//   - scanner, parse, syntaxerror and normalize: reading brackets into a [Draft].
//   - draft, build and edit: building a Tree from a Draft, and changing a Tree by way of one.
//   - format and shorttext: writing brackets.
//   - game and expand: what a game must provide, and building its tree. Each game_ file is one game, and heaps
//     is what Nim and Grundy's game share.
package tree
