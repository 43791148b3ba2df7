package spreadsheet_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"gametree/internal/spreadsheet"
)

func workbook(t testing.TB, sheets ...[][]any) string {
	t.Helper()
	book := excelize.NewFile()
	for i, rows := range sheets {
		name := fmt.Sprint("Sheet", i+1)
		_, err := book.NewSheet(name)
		for j := 0; j < len(rows) && err == nil; j++ {
			err = book.SetSheetRow(name, fmt.Sprint("A", j+1), &rows[j])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	data, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func utf16(text string) string {
	data := []byte{0xFF, 0xFE}
	for _, r := range text {
		data = append(data, byte(r), byte(r>>8))
	}
	return string(data)
}

// roster spells the students of a file as "id|name|address|login|Canvas id", and its notes.
func roster(data string, options spreadsheet.Options) (students, notes string) {
	read, err := spreadsheet.ReadRoster([]byte(data), options)
	if err != nil {
		return "refused: " + err.Error(), ""
	}
	var spelled []string
	for _, s := range read.Students {
		all := strings.Join([]string{s.ID, s.Name, s.Email, s.Login, s.CanvasID}, "|")
		spelled = append(spelled, strings.TrimRight(all, "|"))
	}
	return strings.Join(spelled, "; "), fmt.Sprint(read.Notes)
}

func TestColumnsAreFoundWhateverTheHeader(t *testing.T) {
	const want = "0417|Zoë Rao; 0418|Ben Ng"
	for why, data := range map[string]string{
		"clean":                      "Roll No,Name\n0417,Zoë Rao\n0418,Ben Ng",
		"a title and a count":        "Class list\n\nsl no;student name;roll number\n1;Zoë  Rao;0417\n2;Ben Ng;0418\n",
		"ids kept as text":           "ID\tFirst Name\tLast Name\n'0417\tZoë\tRao\n=\"0418\"\tBen\tNg\n",
		"a university's own word":    "Seat Ticket,Student Name\n0417,Zoë Rao\n0418,Ben Ng",
		"a hash for number":          "Student #,Name\n0417,Zoë Rao\n0418,Ben Ng",
		"Student heads the ids":      "Student,Called\n0417,Zoë Rao\n0418,Ben Ng",
		"German":                     "Matrikel;Name;Vorname\n0417;Rao;Zoë\n0418;Ng;Ben",
		"no word that is known":      "Lista 2027\nIndeks;Imię;Nazwisko\n0417;Zoë;Rao\n0418;Ben;Ng",
		"halves, the last one first": "Term,Perm No,Pupil Last,Pupil First Mid\nFall,0417,Rao,Zoë\nFall,0418,Ng,Ben",
		"one half is known":          "ID,Surname,Other names\n0417,Rao,Zoë\n0418,Ng,Ben",
		"a database's headers":       "ID,STU_LNAME,STU_FNAME\n0417,Rao,Zoë\n0418,Ng,Ben",
		"a language is no half":      "ID,First language,Pupil's full name\n0417,Hindi,Zoë Rao\n0418,Malay,Ben Ng",
		"pasted marks of direction":  "ID,Name\n\u202a0417\u202c,Zoë Rao\n\u200e0418,Ben Ng",
		"no header":                  "0417,Zoë Rao\n0418,Ben Ng",
		"no header, split names":     "1,Zoë,Rao,0417,CSE\n2,Ben,Ng,0418,ECE",
		"no header under a title":    "Section B\n0417\tZoë Rao\n0418\tBen Ng",
		"ID counts the rows":         "ID,Roll No,Name\n1,0417,Zoë Rao\n2,0418,Ben Ng",
		"a phone and a parent": "Father's name,Mobile,HT,Pupil\n" +
			"Al Rao,5550101,0417,Zoë Rao\nWu Ng,5550102,0418,Ben Ng",
		"two lists, one under the other": "Roll No,Name\n0417,Zoë Rao\nSection B\nName,Roll No,Room\nBen Ng,0418,4",
		"two sheets": workbook(t, [][]any{{"Notes"}, {"none"}},
			[][]any{{"Roll No", "Name"}, {"0417", "Zoë Rao"}}, [][]any{{"Pupil", "HT"}, {"Ben Ng", "0418"}}),
	} {
		if got, _ := roster(data, spreadsheet.Options{}); got != want {
			t.Errorf("%s: %s", why, got)
		}
	}
}

func TestGradebooksAreRosters(t *testing.T) {
	for platform, c := range map[string]struct{ data, want string }{
		"Canvas": {"Student,ID,SIS User ID,SIS Login ID,Section,Lab (12)\n,,,,,Manual Posting\n  Points Possible,,,,,5\n" +
			"\"Rao, Zoë\",71,U9,zrao,AI,4\n\"Ng, Ben\",72,,bng,AI,\n\"Student, Test\",79,,4be1,AI,",
			"U9|Rao, Zoë||zrao|71; bng|Ng, Ben||bng|72"},
		"Canvas without SIS": {"Student,ID,Section,Lab (12)\nPoints Possible,,,5\nZoë Rao,71,AI,4", "71|Zoë Rao|||71"},
		"Brightspace": {"OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n#0417,#zrao,Rao,Zoë,#",
			"0417|Zoë Rao||zrao"},
		"Blackboard": {utf16("\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Student ID\"\t\"Last Access\"\t\"Lab |88\"\n" +
			"Rao\tZoë\tzrao\t\t2027-01-04 10:00:00\t100\nNg\tBen\tbng\t\t2027-01-05 10:00:00\t105\n"),
			"zrao|Zoë Rao||zrao; bng|Ben Ng||bng"},
		"Moodle": {"First name,Last name,ID number,Institution,Email address,Quiz: AI (Real),Last downloaded\n" +
			"Zoë,Rao,,,z@example.com,100.00,1799000000", "z@example.com|Zoë Rao|z@example.com"},
	} {
		if got, _ := roster(c.data, spreadsheet.Options{}); got != c.want {
			t.Errorf("%s: %s", platform, got)
		}
	}
}

func TestNothingIsPassedOverWithoutANote(t *testing.T) {
	list := [][]any{{"Roll No", "Name"}, {"007", "Zoë"}}
	for _, c := range []struct{ data, want, note string }{
		{"HT,Name,Mail\n21A1,Zoë,z@example.com", "21A1|Zoë|z@example.com",
			`read ids from column A ("HT"), names from B ("Name"), addresses from C ("Mail")`},
		{"007,Zoë\n7,Ben", "007|Zoë; 7|Ben", "found no header"},
		{"Indeks,Osoba\n007,Zoë", "007|Zoë", "row 1: it was taken for the header"},
		{"AI, 2027\nRoll No,Name\n007,Zoë", "007|Zoë", `row 1: "AI 2027" was taken for a title`},
		{"Roll No,Name,Email,Branch\n007,Zoë,,CSE\n,,Deputy Registrar,\n,,,Checked by", "007|Zoë",
			`row 3: "Deputy Registrar" is no student`},
		{"Roll No,Name\n007,Zoë\n\nTotal: 1", "007|Zoë", `row 4: "Total: 1" is no student`},
		{"No.,Roll No,Name\n1,007,Zoë\n2,8,Al\nRepeaters,,\n3,9,Bo", "007|Zoë; 8|Al; 9|Bo",
			`row 4: "Repeaters" is no student`},
		{"Roll No,Name\n007,Zoë\n007,Zoë", "007|Zoë", "row 3: it repeats the student of row 2"},
		{"Name\nAl Das\nAl Das", "Al Das|Al Das; Al Das (2)|Al Das", "row 3: an earlier row has this name"},
		{"Place,Name\n1,Al Das\n2,Al Das", "1|Al Das; 2|Al Das", `ids from column A ("Place")`},
		{"Roll No,Email\n7,\n,b@example.com", "7; b@example.com||b@example.com", "row 3: it has no id"},
		{workbook(t, list, [][]any{{"Print on Monday"}}), "007|Zoë", `sheet "Sheet2": it was passed over`},
		{workbook(t, list, list), "007|Zoë", `row 2 of sheet "Sheet2": it repeats the student of row 2 of sheet "Sheet1"`},
	} {
		if got, notes := roster(c.data, spreadsheet.Options{}); got != c.want || !strings.Contains(notes, c.note) {
			t.Errorf("%.60q: got %s, with %s", c.data, got, notes)
		}
	}
}

func TestRosterRefusalsNameThePlaceAndTheSetting(t *testing.T) {
	for _, c := range []struct {
		data, want string
		setting    spreadsheet.Setting
	}{
		{"ID,Roll No\n55,007", `the columns "ID" and "Roll No" could both be`, spreadsheet.IDColumn},
		{"Zoë,2024001,5550101\nBen,2024002,5550102", "columns B and C could both be", spreadsheet.IDColumn},
		{"HT,Name,Pager\n2024001,Zoë,5550101\n2024002,Ben,5550102", `columns A ("HT") and C`, spreadsheet.IDColumn},
		{"Name,Celular\nZoë,9876543210\nBen,9876543211", `it is not clear whether column B`, spreadsheet.IDColumn},
		{"No.,Name,UIN\n1,Zoë,904512377\n2,Ben,651200948", `it is not clear whether column C`, spreadsheet.IDColumn},
		{"Roll No,Name\n007,A\n,Bo", "row 3: it has no id", spreadsheet.IDColumn},
		{"Roll No,Name\n007,Al\n007,Bo", `row 3: it has the id "007", as row 2 does`, spreadsheet.NoSetting},
		{"Roll No,Name\n007,Rao, Zoë", "row 2: it has more cells", spreadsheet.NoSetting},
		{"Roll No,Name\n2.10E+11,Zoë", "row 2: a spreadsheet has rounded the id", spreadsheet.NoSetting},
		{"Roll No,Name\n", "it has no students", spreadsheet.NoSetting},
		{"", "it is empty", spreadsheet.NoSetting},
		{"PK\x03\x04junk", "it is not a workbook", spreadsheet.NoSetting},
		{"\xd0\xcf\x11\xe0", "it is not a workbook", spreadsheet.NoSetting},
	} {
		_, err := spreadsheet.ReadRoster([]byte(c.data), spreadsheet.Options{})
		refusal, ok := errors.AsType[*spreadsheet.TableError](err)
		if !ok || !strings.HasPrefix(refusal.Error(), c.want) || refusal.Setting != c.setting {
			t.Errorf("%q: %#v", c.data, err)
		}
	}
}

func TestOptionsOverruleTheFile(t *testing.T) {
	latin := spreadsheet.Options{IDColumn: "Matrikel"}
	if err := latin.Encoding.Set("latin1"); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		data    string
		options spreadsheet.Options
		want    string
	}{
		{"ID;Matrikel;Name\n012;007;Zo\xeb", latin, "007|Zoë"},
		{"Zoë,5550101,2024001\nBen,5550102,2024002", spreadsheet.Options{IDColumn: "C", NameColumn: "A"},
			"2024001|Zoë; 2024002|Ben"},
		{workbook(t, [][]any{{"ID"}, {1}}, [][]any{{"ID"}, {2}}), spreadsheet.Options{Sheet: "sheet2"}, "2"},
	} {
		if got, _ := roster(c.data, c.options); got != c.want {
			t.Errorf("%.60q: %s", c.data, got)
		}
	}
}

func TestAFileThatIsRefusedStillHasAnOutline(t *testing.T) {
	data := workbook(t, [][]any{{"Quiz"}, {"ID", "Roll No"}, {"", "007"}, {55, "012"}}, [][]any{{"Zoë", 417}})
	outline, err := spreadsheet.Outline([]byte(data), spreadsheet.Options{})
	const want = "[{Sheet1 [{A ID 55} {B Roll No 007}]} {Sheet2 [{A  Zoë} {B  417}]}]"
	if got := fmt.Sprint(outline); err != nil || got != want {
		t.Error(got, err)
	}
}

func TestNamesAreNeverLeftOutInSilence(t *testing.T) {
	for _, c := range []struct{ data, students, unread string }{
		{"Seat No,Kid Family,Kid Given\nB21,WU,LI\nB22,DAS,AL", "B21|LI WU; B22|AL DAS", ""},
		{"ID,Xing,Ming\nB21,WU,LI\nB22,DAS,AL", "B21; B22", `column B ("Xing") and C ("Ming") was not read`},
		{"ID,Last name,Called\nB21,Wu,Li\nB22,Das,Al", "B21|Wu; B22|Das", `column C ("Called") was not read`},
		{"ID,Name,House\nB21,Li Wu,Red\nB22,Al Das,Blue", "B21|Li Wu; B22|Al Das", ""},
	} {
		students, notes := roster(c.data, spreadsheet.Options{})
		noted := strings.Contains(notes, "not read") && strings.Contains(notes, c.unread)
		if students != c.students || noted != (c.unread != "") {
			t.Errorf("%q: %s %s", c.data, students, notes)
		}
	}
}

func TestAColumnIsNotTakenForTheStudentByItsCellsAlone(t *testing.T) {
	for header, cells := range map[string][3]string{
		"WhatsApp number": {"9876543210", "9876543211", "9876543212"},
		"Handynummer":     {"0151 234 5678", "0151 234 9911", "0170 555 0102"},
		"Course code":     {"CS101", "MA201", "EE305"},
		"Postcode":        {"560001", "110002", "411038"},
		"City":            {"Pune", "New Delhi", "Navi Mumbai"},
		"Teacher":         {"Ida Sen", "Raj Pal", "Tom Lee"},
		"Teacher's name":  {"Ida Sen", "Raj Pal", "Tom Lee"},
	} {
		for _, c := range []struct{ data, want string }{
			{"Timestamp,%s,Email\nt,%s,a@x.org\nt,%s,b@x.org\nt,%s,c@x.org",
				"a@x.org||a@x.org; b@x.org||b@x.org; c@x.org||c@x.org"},
			{"Timestamp,Roll No,%s\nt,07,%s\nt,08,%s\nt,09,%s", "07; 08; 09"},
			{"Timestamp,%s,Exam No,What is your name?\nt,%s,21B1,Al\nt,%s,21B2,Bo\nt,%s,21C3,Cy", "21B1|Al; 21B2|Bo; 21C3|Cy"},
		} {
			data := fmt.Sprintf(c.data, header, cells[0], cells[1], cells[2])
			if got, _ := roster(data, spreadsheet.Options{}); got != c.want {
				t.Errorf("%q: %s", data, got)
			}
		}
	}
}

func TestAnUnknownHeaderInAClassList(t *testing.T) {
	for _, c := range []struct{ data, want, note string }{
		{"ID,Nome\n07,Al Das\n08,Bo Ng", "07|Al Das; 08|Bo Ng", ""},
		{"学号,性别,姓名\n2021000417,女,李娜\n2021000418,男,王伟", "2021000417|李娜; 2021000418|王伟", ""},
		{"ID,City\n07,Pune\n08,Agra", "07; 08", `column B ("City") was not read`},
		{"ID,Tutor\n07,Ida Sen\n08,Ida Sen\n09,Raj Pal", "07; 08; 09", `column B ("Tutor") was not read`},
		{"Email,UIN\na@x.org,904512377\nb@x.org,651200948", "a@x.org||a@x.org; b@x.org||b@x.org",
			`column B ("UIN") was not read; if it holds ids`},
	} {
		if got, notes := roster(c.data, spreadsheet.Options{}); got != c.want || !strings.Contains(notes, c.note) {
			t.Errorf("%q: %s, with %s", c.data, got, notes)
		}
	}
}
