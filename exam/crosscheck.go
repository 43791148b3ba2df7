package exam

import (
	"slices"

	"gametree/question"
)

// crossCheck adds the doubts that one student's entries cast on another's.
func (c *Class) crossCheck(verdicts map[*seat]*verdict) {
	spares := map[question.PaperID]*sitting{}
	for _, seat := range c.roll.seats {
		for _, s := range verdicts[seat].live {
			for _, suspect := range s.suspects {
				theirs := verdicts[suspect]
				told := slices.ContainsFunc(theirs.flags, func(f *Flag) bool { return f.Entry == s.Entry })
				if s.stray && len(theirs.live) == 0 && !told {
					f := theirs.flag(s, MayBeTheirs, "it may be this student's, who has no other answers")
					f.Choices = s.choices()
				}
			}
			if s.Twin != 0 && !s.assigned() && c.roll.sittings[s.Twin-1].counts() {
				twin := c.roll.sittings[s.Twin-1]
				s.flag(WhichStudent, "%s has the same answers for student %s, and may be this row with its id corrected",
					twin.Title(), twin.seat.student.ID)
			}
			s.doubtEdition(c.Exam)
			claimSpare(spares, s)
		}
	}
}

// claimSpare notes who sat a spare. It is one sheet, so two students cannot have.
func claimSpare(claims map[question.PaperID]*sitting, s *sitting) {
	if s.sat.Paper == nil || !s.spare && (!s.assigned() || !s.sat.Edition.isSpare(s.sat.Paper)) {
		return
	}
	first := claims[s.sat.ID]
	if first == nil {
		claims[s.sat.ID] = s
		return
	}
	for _, pair := range [][2]*sitting{{first, s}, {s, first}} {
		one, other := pair[0], pair[1]
		if one.assigned() || one.seat == other.seat {
			continue
		}
		f := one.flag(SpareTwice, "student %s also has the spare paper %s, in %s",
			other.seat.student.ID, s.sat.ID, other.Title())
		f.Choices = one.choices()
		if own := usualPaper(one.seat, one.edition); own.Paper != nil {
			instead := one.assigning(one.seat)
			instead.Paper = own.ID
			f.Choices = slices.Insert(f.Choices, 1, instead)
		}
	}
}
