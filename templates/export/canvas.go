package export

import (
	"crypto/sha256"
	"fmt"
	"hash"

	"gametree/question"
	"gametree/templates/layout"
	"gametree/tree"
)

func init() {
	register(Format{
		Name: "canvas", Extensions: []string{".zip"}, write: writeCanvas,
		Help: "a QTI 1.2 zip, for Import Course Content",
	})
}

// canvasZip is a quiz for the Canvas learning platform, being written as a zip in the QTI 1.2 exchange format.
type canvasZip struct {
	*archive
	items    writer
	count    int // of items
	pictures []string
	drawn    map[*tree.Tree]string // the HTML of each tree drawn for the current question, for its parts to share
	points   question.Marks
	identity hash.Hash // a hash of the items' ids, from which the quiz's ident is made
}

func writeCanvas(j *job) {
	j.writeArchive(1, func(a *archive) {
		z := &canvasZip{archive: a, items: a.spools[0].writer, identity: sha256.New()}
		j.eachPlace(z.addPlace)
		z.finish()
	})
}

// addPlace writes a quiz item for each part of the variants: the questions that the papers have at one number. With
// several variants, each part is a group from which Canvas picks one item at random for each student. The format cannot
// tie the picks of two groups together.
func (z *canvasZip) addPlace(variants []*exported) {
	first := variants[0]
	z.drawn = map[*tree.Tree]string{}
	if len(variants) > 1 && len(first.Parts) > 1 {
		z.note("Canvas draws each part by itself, so a student's parts may be on different trees. "+standsAlone,
			first.name())
	}
	for i := range first.Parts {
		z.points += first.Parts[i].Marks
		if len(variants) > 1 {
			z.items.printf(groupOpening, first.label(i), first.Parts[i].Marks)
		}
		for _, e := range variants {
			z.addItem(e, i)
		}
		if len(variants) > 1 {
			z.items.put("</section>\n")
		}
	}
}

const groupOpening = `<section ident="group%s" title="%[1]s"><selection_ordering><selection>` +
	"<selection_number>1</selection_number><selection_extension><points_per_item>%s</points_per_item>" +
	"</selection_extension></selection></selection_ordering>\n"

// draw adds a picture of a question's figure to the zip, and returns the HTML that shows it. Canvas puts pictures among
// the course's files, where students may browse them, so solved figures are never added.
func (z *canvasZip) draw(f layout.Figure, plan *layout.Plan) string {
	const density = 3 // pixels to a point, to be sharp when it is enlarged
	if z.drawn[f.Tree] == "" {
		digest := sha256.Sum256([]byte(f.Describe())) // so that another quiz's pictures have other names
		name := fmt.Sprintf("images/tree%d_%x.png", len(z.pictures)+1, digest[:8])
		z.pictures = append(z.pictures, name)
		z.addPicture(name, f, plan, density)
		z.drawn[f.Tree] = image(f, plan, "%24IMS-CC-FILEBASE%24/"+name)
	}
	return z.drawn[f.Tree]
}

// finish adds the quiz, its settings and the manifest.
func (z *canvasZip) finish() {
	// Canvas overwrites a quiz that has the same ident, so the ident is a hash of the content. Canvas needs the folder
	// to be named after the ident.
	ident, title := fmt.Sprintf("gametree%x", z.identity.Sum(nil)[:8]), escape(z.platformTitle())
	quiz, meta := ident+"/"+ident+".xml", ident+"/assessment_meta.xml"
	z.addText(quiz, func(w writer) {
		w.put(xmlHead, `<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">`,
			`<assessment ident="`, ident, `" title="`, title, `"><section ident="root_section">`, "\n")
		z.drain(w)
		w.put("</section></assessment></questestinterop>\n")
	})
	description := z.html(nil, plain(normalStyle, subtitle(z.Heading)), plain(normalStyle, z.Instructions))
	z.addText(meta, func(w writer) {
		w.put(xmlHead, `<quiz identifier="`, ident, `" xmlns="http://canvas.instructure.com/xsd/cccv1p0">`,
			"<title>", title, "</title><description>", content(description),
			"</description><shuffle_answers>false</shuffle_answers><quiz_type>assignment</quiz_type>",
			"<points_possible>", z.points.String(), "</points_possible><allowed_attempts>1</allowed_attempts></quiz>\n")
	})
	z.addText("imsmanifest.xml", func(w writer) {
		w.put(xmlHead, `<manifest identifier="`, ident, `_manifest" `,
			`xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"><organizations/><resources>`, "\n",
			`<resource identifier="`, ident, `" type="imsqti_xmlv1p2"><file href="`, quiz, `"/>`,
			`<dependency identifierref="`, ident, `_meta"/></resource>`, "\n")
		const resource = `<resource identifier="%s" type="%s" href="%s"><file href="%[3]s"/></resource>` + "\n"
		w.printf(resource, ident+"_meta", "associatedcontent/imscc_xmlv1p1/learning-application-resource", meta)
		for i, picture := range z.pictures {
			w.printf(resource, fmt.Sprint(ident, "_picture", i), "webcontent", picture)
		}
		w.put("</resources></manifest>\n")
	})
}
