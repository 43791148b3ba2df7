// Code generated from the Go structs by .ci/scripts/check. DO NOT EDIT.

export type QuestionParagraph = QuestionSpan[];

export interface Calls {
  classes: {
    request: {};
    reply: ClassView[];
  };
  classlist: {
    request: AddFilesRequest;
    reply: ExamView;
  };
  draft: {
    request: DraftRef;
    reply: DraftView;
  };
  "draft/add": {
    request: QuestionRequest;
    reply: DraftView;
  };
  "draft/discard": {
    request: DraftRef;
    reply: {};
  };
  "draft/move": {
    request: QuestionRequest;
    reply: DraftView;
  };
  "draft/new": {
    request: NewDraftRequest;
    reply: DraftRef;
  };
  "draft/of": {
    request: ExamRef;
    reply: DraftRef;
  };
  "draft/present": {
    request: AppearanceRequest;
    reply: DraftView;
  };
  "draft/remove": {
    request: QuestionRequest;
    reply: DraftView;
  };
  "draft/replace": {
    request: QuestionRequest;
    reply: DraftView;
  };
  "draft/save": {
    request: SaveRequest;
    reply: ExamRef;
  };
  "draft/seat": {
    request: PapersRequest;
    reply: DraftView;
  };
  "draft/undo": {
    request: DraftRef;
    reply: DraftView;
  };
  "draft/weigh": {
    request: QuestionRequest;
    reply: DraftView;
  };
  "draft/write": {
    request: QuestionRequest;
    reply: DraftView;
  };
  exam: {
    request: ExamRequest;
    reply: ExamView;
  };
  "exam/bin": {
    request: ExamRef;
    reply: BinRow;
  };
  "exam/paper": {
    request: PaperRequest;
    reply: SavedPaperView;
  };
  "exam/rename": {
    request: RenameRequest;
    reply: ExamRef;
  };
  "exam/restore": {
    request: RestoreRequest;
    reply: ExamRef;
  };
  home: {
    request: {};
    reply: HomeView;
  };
  progress: {
    request: JobRequest;
    reply: ProgressView;
  };
  roster: {
    request: SheetRequest;
    reply: RosterView;
  };
  rule: {
    request: ChangeRequest;
    reply: ExamView;
  };
  starters: {
    request: {};
    reply: Starter[];
  };
  stop: {
    request: JobRequest;
    reply: {};
  };
  take: {
    request: AddFilesRequest;
    reply: ExamView;
  };
  undo: {
    request: ChangeRequest;
    reply: ExamView;
  };
}
export interface ClassView {
  exam: string;
  title: string;
  students: number;
}
export interface AddFilesRequest {
  exam?: string;
  book?: string;
  file: SheetRequest;
  edition: number;
}
export interface SheetRequest {
  batch: string;
  name: string;
  encoding: string;
  sheet: string;
  id: string;
  names: string;
  paper: string;
  answers: string;
}
export interface ExamView {
  title: string;
  course?: string;
  size?: string;
  tally?: Tally;
  of?: string;
  trouble?: string;
  exam?: string;
  book?: string;
  version: GradebookCheckpoint;
  made?: number[];
  caution?: string;
  outdated?: string[];
  print?: PrintView;
  mark?: MarkView;
  review?: ReviewView;
  results?: ResultsView;
  students?: GradebookSummary[];
  student?: StudentView;
  question?: AnsweredView;
  rulings?: RulingView[];
}
export interface Tally {
  graded: number;
  review: number;
  absent: number;
  cases: number;
}
export interface GradebookCheckpoint {
  uploads: number;
  rulings: number;
  digest: string;
}
export interface PrintView {
  files: FileView[];
  edition: number;
  path: string;
  split?: boolean;
  reprint?: string[];
}
export interface FileView {
  name: string;
  title: string;
  about: string;
}
export interface MarkView {
  bubbles?: boolean;
  roster: number;
  running?: string;
  reports?: FileReport[];
  uploads?: GradebookUploadSummary[];
  missing?: PaperStudent[];
}
export interface FileReport {
  batch: string;
  name: string;
  upload?: number;
  summary?: string;
  cautions?: string[];
  notes?: string[];
  rejected?: string[];
  changes?: string[];
  sheets?: string[];
  ignored?: number[];
  trouble?: string;
  outline?: OutlineView;
  editions?: GradebookEditionChoice[];
}
export interface OutlineView {
  sheets: SpreadsheetSheetOutline[];
  encoding?: boolean;
}
export interface SpreadsheetSheetOutline {
  name: string;
  columns: SpreadsheetColumn[];
}
export interface SpreadsheetColumn {
  letter: string;
  header: string;
  sample: string;
}
export interface GradebookEditionChoice {
  number: number;
  about: string;
}
export interface GradebookUploadSummary {
  number: number;
  file: string;
  entries: number[];
  removed: boolean;
  removed_by?: number;
  about: string;
}
export interface PaperStudent {
  id: string;
  name: string;
  email?: string;
  login?: string;
  canvas_id?: string;
  number?: number;
}
export interface ReviewView {
  piles: CaseGroup[];
  keys: string[];
  at: number;
  case?: CaseView;
  notes?: string[];
}
export interface CaseGroup {
  title: string;
  start: number;
  count: number;
}
export interface CaseView {
  reason: string;
  title: string;
  says: string[];
  choices: ChoiceView[];
  members?: MemberView[];
  typed?: string;
  picture?: string;
  sheet?: string;
  part?: PartView;
  solved?: SolvedView;
  typable?: boolean;
  example?: string;
  edition?: number;
  entries?: EntryView[];
  students?: PaperStudent[];
  papers?: boolean;
}
export interface ChoiceView {
  words: string;
  done?: string;
  detail?: string;
  ruling: Ruling;
  open?: boolean;
}
export interface Ruling {
  number?: number;
  act: string;
  student?: string;
  question?: string;
  marks?: string;
  text?: string;
  rules?: {
    [k: string]: string;
  };
  rubric?: number[];
  item?: number;
  entry?: number;
  upload?: number;
  paper?: string;
  why?: string;
  asked?: string[];
  counts?: boolean;
  uploads?: number;
  undone?: boolean;
  edition?: number;
}
export interface MemberView {
  student: string;
  question: string;
  name: string;
  origin: string;
}
export interface PartView {
  label: string;
  first: string;
  title: string;
  about: string;
  marks: string;
  prompt: string;
  options?: OptionView[];
  key: string;
  example: string;
  byHand?: boolean;
  solution?: string[];
  rubric?: RubricItemView[];
  text?: string[];
  figures?: string[];
}
export interface OptionView {
  letter: string;
  text: string;
  right?: boolean;
}
export interface RubricItemView {
  text: string;
  marks: string;
}
export interface SolvedView {
  figure: string;
  caption: string;
  rules: string;
}
export interface EntryView {
  number: number;
  origin: string;
  cells: [string, string][];
  answers: [string, string][];
  picture?: string;
  sheet?: string;
}
export interface ResultsView {
  marked: number;
  max: string;
  mean: number;
  median: number;
  lowest: number;
  highest: number;
  bins: GradebookBin[];
  shuffled?: boolean;
  groups?: GradebookGroup[];
  questions: FiguresView[];
  causes?: CauseView[];
  edition: number;
  editions?: string;
  platforms?: string[];
  moodle?: string[];
}
export interface GradebookBin {
  low: number;
  high: number;
  count: number;
}
export interface GradebookGroup {
  name: string;
  students: number;
  mean: number;
}
export interface FiguresView {
  label: string;
  right: number;
  partly: number;
  wrong: number;
  blank: number;
  facility: number | null;
  discrimination: number | null;
  title: string;
  about: string;
  ruled?: string;
  rulings?: number[];
  accepted?: boolean;
}
export interface CauseView {
  title: string;
  advice: string;
  students: number;
  answers: number;
  student: string;
  name: string;
  example: ResultView;
}
export interface ResultView {
  label: string;
  first: string;
  title: string;
  about: string;
  marks: string;
  prompt: string;
  options?: OptionView[];
  key: string;
  example: string;
  byHand?: boolean;
  solution?: string[];
  rubric?: RubricItemView[];
  text?: string[];
  figures?: string[];
  typed: string;
  shown: string;
  status: string;
  score: string;
  ruled?: string;
  earned?: number[];
  feedback?: string[];
  picture?: string;
  solved?: SolvedView;
}
export interface GradebookSummary {
  id: string;
  name: string;
  status: string;
  score: number | null;
  max?: string;
  paper?: string;
  set?: string;
  entry?: number;
}
export interface StudentView {
  id: string;
  name: string;
  status: string;
  score: number | null;
  max?: string;
  paper?: string;
  set?: string;
  entry?: number;
  before?: string;
  after?: string;
  adjustment?: string;
  feedback?: string;
  pictures?: string[];
  doubts?: string[];
  cautions?: string[];
  roster?: PaperStudent[];
  entries?: StudentEntryView[];
  results?: ResultView[];
  possible?: PossibleView[];
  blankSheet?: number;
  rulings?: RulingView[];
}
export interface StudentEntryView {
  number: number;
  origin: string;
  counts?: boolean;
}
export interface PossibleView {
  id: string;
  words: string;
  labels: string[];
}
export interface RulingView {
  numbers: number[];
  words: string;
  student?: string;
}
export interface AnsweredView {
  label: string;
  edition: number;
  trees: ResponsesView[];
  rules?: RuleView[];
  rulings?: RulingView[];
}
export interface ResponsesView {
  part: PartView;
  solved?: SolvedView;
  answers: GradebookResponse[];
}
export interface GradebookResponse {
  text: string;
  verdict: string;
  students: PaperStudent[];
}
export interface RuleView {
  name: string;
  setting: string;
  title: string;
}
export interface DraftRef {
  tab?: string;
  edit?: string;
  id: string;
  version: number;
  paper: number;
}
export interface DraftView {
  tab?: string;
  edit?: string;
  id: string;
  version: number;
  paper: number;
  papers: PaperView[];
  questions: QuestionView[];
  saved?: ExamRef;
  looks: Appearance;
  size: string;
  of?: string;
  folder: string;
  reprint?: string[];
  canUndo?: boolean;
  forClass?: boolean;
  seating: SeatingView;
  rules: QuestionSettings;
  warnings?: string[];
}
export interface PaperView {
  id: string;
  set?: string;
  student?: PaperStudent;
}
export interface QuestionView {
  number: number;
  first: number;
  id: string;
  fixed?: boolean;
  rules: string;
  figure: string;
  figures?: string[];
  parts: PartView[];
  written: ConfigWritten;
  styled: {
    [k: string]: QuestionParagraph[];
  };
}
export interface ConfigWritten {
  title?: string;
  scheme?: string;
  text?: string;
  figures?: string[];
  tree?: string;
  settings?: QuestionSettings;
  parts: ConfigWrittenPart[];
}
export interface QuestionSettings {
  [k: string]: string;
}
export interface ConfigWrittenPart {
  kind?: string;
  form?: string;
  target?: string;
  tree?: string;
  rules?: QuestionSettings;
  prompt?: string;
  usual?: string;
  options?: string[];
  key?: string;
  marks?: string;
  lines?: string;
  solution?: string;
  rubric?: ConfigWrittenRubricItem[];
}
export interface ConfigWrittenRubricItem {
  text: string;
  marks: string;
}
export interface QuestionSpan {
  Text: string;
  Emphasis: boolean;
  Power: boolean;
}
export interface ExamRef {
  exam?: string;
  book?: string;
}
export interface Appearance {
  title: string;
  course: string;
  date: string;
  duration: string;
  instructions: string;
  page: string;
  scheme: string;
  room: boolean;
  solutions?: boolean;
  self_check?: boolean;
  split?: boolean;
  bubbles?: boolean;
  roll_digits?: number;
}
export interface SeatingView {
  students: number;
  spares: number;
  sets: number;
  shuffle: boolean;
}
export interface QuestionRequest {
  tab?: string;
  edit?: string;
  id: string;
  version: number;
  paper: number;
  number: number;
  question?: string;
  to?: number;
  part?: number;
  marks?: string;
  wanted?: QuestionForm;
  written?: ConfigWritten;
  was?: ConfigWritten;
}
export interface QuestionForm {
  settings: {
    [k: string]: string;
  };
  count: number;
  trees: string;
}
export interface NewDraftRequest {
  settings: {
    [k: string]: string;
  };
  count: number;
  trees: string;
  edit: string;
  title: string;
  course: string;
  bubbles: boolean;
  like?: string;
  file?: string;
  written?: ConfigWritten;
}
export interface AppearanceRequest {
  tab?: string;
  edit?: string;
  id: string;
  version: number;
  paper: number;
  title: string;
  course: string;
  date: string;
  duration: string;
  instructions: string;
  page: string;
  scheme: string;
  room: boolean;
  solutions?: boolean;
  self_check?: boolean;
  split?: boolean;
  bubbles?: boolean;
  roll_digits?: number;
}
export interface SaveRequest {
  tab?: string;
  edit?: string;
  id: string;
  version: number;
  paper: number;
  folder: string;
}
export interface PapersRequest {
  tab?: string;
  edit?: string;
  id: string;
  version: number;
  paper: number;
  roster?: SheetRequest;
  from?: string;
  student?: PaperStudent;
  without?: string;
  noRoster?: boolean;
  sets: number;
  spares: number;
  shuffle: boolean;
}
export interface ExamRequest {
  exam?: string;
  book?: string;
  section: string;
  student: string;
  question: string;
  at: string[];
  apart: string[];
}
export interface BinRow {
  title: string;
  course?: string;
  size?: string;
  tally?: Tally;
  of?: string;
  trouble?: string;
  id: string;
  from: string;
}
export interface PaperRequest {
  exam: string;
  edition: number;
  paper: number;
}
export interface SavedPaperView {
  papers: PaperView[];
  questions: QuestionView[];
  edition: number;
  editions: number;
  paper: number;
  title: string;
  size: string;
  reprint?: string[];
  files: FileView[];
}
export interface RenameRequest {
  exam: string;
  title: string;
  folder: string;
}
export interface RestoreRequest {
  id: string;
}
export interface HomeView {
  folder: string;
  rows: HomeRow[];
  bin: BinRow[];
}
export interface HomeRow {
  title: string;
  course?: string;
  size?: string;
  tally?: Tally;
  of?: string;
  trouble?: string;
  exam?: string;
  book?: string;
  draft?: string;
  changed: string;
}
export interface JobRequest {
  job: string;
}
export interface ProgressView {
  running: boolean;
  stage?: string;
  done: number;
  total: number;
}
export interface RosterView {
  count: number;
  students: PaperStudent[];
  found: string[];
  trouble?: string;
  outline: OutlineView;
}
export interface ChangeRequest {
  exam?: string;
  book?: string;
  section: string;
  student: string;
  question: string;
  at: string[];
  apart: string[];
  version: GradebookCheckpoint;
  rulings: Ruling[];
  numbers: number[];
}
export interface Starter {
  name: string;
  title: string;
  about: string;
  form: QuestionForm;
  example: QuestionView;
}
