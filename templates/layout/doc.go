// Package layout places a tree or an answer sheet on a page, and draws it on a [Canvas]. Packages pdf, svg and raster
// implement Canvas, and place no nodes themselves.
//
// A tree is drawn in three steps. [Plain], [Solved], [After] or [Written] makes a [Figure], which says what to show at
// each node. [Fit] makes a [Plan], which says where each node goes within a [Viewport]. [Plan.Draw] draws the figure.
//
//   - What a figure shows: figure.go, solved.go and markup.go. searchtable.go has the table beside a key's figure.
//   - Where it goes: plan.go tries each orientation, measure.go sizes the nodes, and arrange.go and spread.go place
//     the nodes.
//   - Drawing: canvas.go, draw.go and, for the boards of games, position.go.
//   - Answer sheets, from [NewAnswerSheet]: answersheet*.go. Package scan reads a sheet by the same layout.
package layout
