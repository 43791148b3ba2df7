// Package solver searches game trees, rightly and with the mistakes that students make.
//
// [Solve] searches a tree under some [Rules] and returns a [Trace], from which keys, figures and worked steps are
// all made. [Work] returns only the result, fast enough for banks, and [Follow] also the visits; both can make a
// [Mistake]. [Evaluate] gives every node its value and prunes nothing.
//
// The files:
//   - rules, returns, limits, rulelist and check: the conventions of a search, their flags, and which go together.
//   - search and features: what a search must provide, and what other packages may ask about it.
//   - alphabeta, negamax, sss, deepening, maxn, star1 and evaluate: one search each. Alpha-beta, which the others
//     embed, also has alphabeta_narrate, alphabeta_mistaken and alphabeta_fast.
//   - work: searching without steps, and checking a search against a second method.
//   - trace, steps, window and conclude: the record of a search, and what it proves.
//   - narrate, reasons and summary: that record in words and as JSON.
//   - mistake: the names of the mistakes, with advice on each.
//   - rational: the exact fractions of trees with chance nodes.
//   - minimax, values, bestplay and strategy: true values, and best play.
//   - prunes, interval and choose: the values of unknown leaves that prune another leaf, or nothing.
//   - ordering, bestorder and reorder: what rearranging the children saves.
//   - plan and cutsites: how much a shape can prune, for the generator.
package solver
