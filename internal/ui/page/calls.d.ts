// Code generated from the Go structs by .ci/scripts/check. DO NOT EDIT.

export type RichText = SpanView[];

export interface Calls {
  course: {
    request: {};
    reply: CourseView;
  };
  explore: {
    request: ExploreRequest;
    reply: StepView;
  };
  "explore/edit": {
    request: BuildRequest;
    reply: BuildView;
  };
  "explore/plain": {
    request: ExploreRequest;
    reply: StepView;
  };
  export: {
    request: {};
    reply: string;
  };
  glossary: {
    request: {};
    reply: LearnTerm[];
  };
  homework: {
    request: {};
    reply: HomeworkView;
  };
  "homework/open": {
    request: SlotRequest;
    reply: ExerciseView;
  };
  import: {
    request: ImportRequest;
    reply: string;
  };
  lesson: {
    request: LessonRequest;
    reply: LessonView;
  };
  menus: {
    request: {};
    reply: MenusView;
  };
  mock: {
    request: Screen;
    reply: MocksView;
  };
  "mock/begin": {
    request: MockRequest;
    reply: ExerciseView;
  };
  past: {
    request: LessonRequest;
    reply: LessonView;
  };
  "past/like": {
    request: SlotRequest;
    reply: ExerciseView;
  };
  practice: {
    request: SlotRequest;
    reply: PracticeView;
  };
  "practice/prepare": {
    request: SlotRequest;
    reply: boolean;
  };
  progress: {
    request: {};
    reply: ProgressView;
  };
  review: {
    request: SlotRequest;
    reply: PracticeView;
  };
  shared: {
    request: SlotRequest;
    reply: ExerciseView;
  };
  "sitting/check": {
    request: ExerciseRequest;
    reply: ExerciseView;
  };
  "sitting/edit": {
    request: ExerciseRequest;
    reply: ExerciseView;
  };
  "sitting/go": {
    request: ExerciseRequest;
    reply: ExerciseView;
  };
  "sitting/hand-in": {
    request: ExerciseRequest;
    reply: ExerciseView;
  };
  "sitting/hint": {
    request: ExerciseRequest;
    reply: ExerciseView;
  };
  "sitting/link": {
    request: ExerciseRequest;
    reply: string;
  };
  "sitting/look": {
    request: ExerciseRequest;
    reply: ExerciseView;
  };
  "sitting/step": {
    request: ExerciseRequest;
    reply: StepView;
  };
  welcome: {
    request: {};
    reply: boolean;
  };
}
export interface CourseView {
  lessons: LearnLesson[];
  current?: string;
  begun?: boolean;
  past: PastRow[];
}
export interface LearnLesson {
  name: string;
  title: string;
  done: boolean;
}
export interface PastRow {
  title: string;
  source: string;
  result: string;
}
export interface ExploreRequest {
  width: number;
  step: number;
  whole: boolean;
  choice: Choice;
}
export interface Choice {
  [k: string]: string;
}
export interface StepView {
  picture?: PictureView;
  focus: number;
  step: number;
  steps: number;
  narration: string;
  aside?: string[];
  count: string;
  legend: string;
  note?: string;
  explore?: Choice;
  shapes?: ShapeView[];
  title?: string;
  results?: [string, string][];
  list?: string[];
}
export interface PictureView {
  svg: string;
  words: string;
  width: number;
  height: number;
  sideways?: boolean;
  nodes: NodeView[];
  badges?: BadgeView[];
  key?: KeyView[];
}
export interface NodeView {
  label: string;
  title: string;
  words: string;
  parent: number;
  leaf?: boolean;
  value?: string;
  player?: string;
  shape?: string;
  state?: string;
  pruned?: boolean;
  best?: boolean;
  glyph: LayoutBox;
  foot: LayoutBox;
  box: LayoutBox;
  edge?: LayoutPoint[];
}
export interface LayoutBox {
  X: number;
  Y: number;
  Width: number;
  Height: number;
}
export interface LayoutPoint {
  X: number;
  Y: number;
}
export interface BadgeView {
  node: number;
  spot: string;
  sign: string;
  tone: string;
}
export interface KeyView {
  sign: string;
  tone: string;
  words: string;
}
export interface ShapeView {
  title: string;
  tree: string;
}
export interface BuildRequest {
  width: number;
  step: number;
  whole: boolean;
  choice: Choice;
  node: number;
  action: string;
  text: string;
}
export interface BuildView {
  tree: string;
  node: number;
}
export interface LearnTerm {
  word: string;
  meaning: string;
  lesson?: string;
}
export interface HomeworkView {
  title: string;
  course: string;
  instructions: string;
  standing: string;
  questions: HomeworkRow[];
  undone?: number;
  next?: NextView;
}
export interface HomeworkRow {
  title: string;
  score: string;
  status?: string;
}
export interface NextView {
  words: RichText;
  lesson?: string;
  practice?: Choice;
}
export interface SpanView {
  text: string;
  word?: string;
  emphasis?: boolean;
  power?: boolean;
}
export interface SlotRequest {
  width: number;
  choice?: Choice;
  link?: string;
  number?: number;
  next?: boolean;
}
export interface ExerciseView {
  id: string;
  version: number;
  at: number;
  left: number;
  places: PartStatus[];
  blanks?: string;
  part: PartView;
  result?: ResultView;
  sheet?: ScoreSheetView;
  timed?: boolean;
  slip?: PracticeSlip;
  surprise?: string;
}
export interface PartStatus {
  label: string;
  letter?: string;
  typed?: string;
  answered?: boolean;
  unreadable?: boolean;
  visited?: boolean;
  flagged?: boolean;
  status?: string;
}
export interface PartView {
  title: string;
  about: RichText;
  prompt: RichText[];
  brief: RichText[];
  rules: RichText[];
  options: RichText[];
  picture?: PictureView;
  setting?: SettingView;
  byHand?: boolean;
  typed: string;
  chosen?: number[];
  trouble?: string;
  several?: boolean;
  number?: boolean;
  none?: boolean;
  guided?: boolean;
  example?: string;
  wanted?: string;
  taps?: string;
  begun?: boolean;
  branchesFirst?: boolean;
  fields: string[];
  notes?: {
    [k: string]: PracticeNote;
  };
  stops?: PracticeStep[];
  hints: RichText[];
  moreHints?: boolean;
}
export interface SettingView {
  title: string;
  text: RichText[];
  pictures: PictureView[];
}
/**
 * This interface was referenced by `undefined`'s JSON-Schema definition
 * via the `patternProperty` "^[0-9]+$".
 */
export interface PracticeNote {
  [k: string]: string;
}
export interface PracticeStep {
  node: number;
  asks: string;
  child?: number;
  words: string;
}
export interface ResultView {
  status: string;
  score: string;
  yours: string;
  right: string;
  rightOptions?: number[];
  feedback: RichText[];
  figures: FigureView[];
  working: RichText[];
  steps: boolean;
  next?: NextView;
  step: number;
}
export interface FigureView {
  title: string;
  caption: string;
  picture: PictureView;
}
export interface ScoreSheetView {
  score: string;
  max: string;
  tally: string;
  timing: string;
  rows: ScoreRow[];
  next: NextView;
}
export interface ScoreRow {
  title: string;
  about: string;
  score: string;
}
export interface PracticeSlip {
  stop: number;
  words: string;
}
export interface ImportRequest {
  text: string;
}
export interface LessonRequest {
  width: number;
  lesson?: string;
  number?: number;
  action?: string;
  draft: string;
  toggle?: number;
}
export interface LessonView {
  lesson?: string;
  title: string;
  progress: number;
  leaves?: boolean;
  marked?: string;
  verdict: string;
  open?: boolean;
  canGoOn?: boolean;
  canGoBack?: boolean;
  finished?: boolean;
  next?: string;
  stage: RichText;
  text: RichText[];
  pictures: PictureView[];
  prompt: RichText[];
  options: RichText[];
  reply: RichText[];
  hint: RichText[];
  typed: string;
  chosen?: number[];
  taps?: string;
}
export interface MenusView {
  kinds: Option[];
  questions: Menu[];
  rules: Menu[];
  search: Menu[];
  examples: Example[];
  forms: string;
  homework: number;
  past: number;
  firstVisit: boolean;
}
export interface Option {
  value: string;
  title: string;
  about?: string;
}
export interface Menu {
  name: string;
  title: string;
  choices?: Option[];
  example?: string;
}
export interface Example {
  title: string;
  choice: Choice;
}
export interface Screen {
  width: number;
}
export interface MocksView {
  running?: ExerciseView;
  marking: string;
  past: PracticePastMock[];
}
export interface PracticePastMock {
  id: string;
  started: string;
  questions: number;
  score: string;
  max: string;
  seconds: number;
  timed_out: boolean;
}
export interface MockRequest {
  width: number;
  count: number;
}
export interface PracticeView {
  sitting?: ExerciseView;
  chosen: string;
  due: number;
  previous?: string;
}
export interface ProgressView {
  headline: string;
  figures?: [string, string][];
  review: string;
  due: number;
  charts: PracticeChart[];
  mocks: PracticePastMock[];
}
export interface PracticeChart {
  title: string;
  bars: PracticeBar[];
}
export interface PracticeBar {
  label: string;
  share: number;
  text: string;
  advice?: string;
}
export interface ExerciseRequest {
  width: number;
  id: string;
  at: number;
  version: number;
  resume?: boolean;
  type?: string;
  clear?: boolean;
  flag?: boolean;
  toggle?: number;
  note?: PracticeWrite;
  cut?: PracticeCut;
  stop?: number;
  skip?: boolean;
  step: number;
  whole: boolean;
}
export interface PracticeWrite {
  node: number;
  field: string;
  text: string;
}
export interface PracticeCut {
  node: number;
  on: boolean;
}
