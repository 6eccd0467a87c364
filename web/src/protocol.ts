// The JSON that passes between this script and the game. `src/browser/exports.rs` is the other side.

export type GameChoice = { kind: "career" | "dailyCareer" | "job" } | { kind: "lesson" | "level" | "save" | "replay"; name: string };
export type EditorSource = { kind: "latest" | "new" | "copy" } | { kind: "exercise" | "level"; name: string };
export type Shared = { kind: "start" | "game" } | { kind: "level" | "save"; name: string };

export type Input =
  | { type: "key"; name: string; isHeld: boolean }
  | { type: "click"; x: number; y: number }
  | { type: "wheel"; rows: number }
  | { type: "resize"; columns: number; rows: number }
  | { type: "line" | "edit"; text: string }
  | { type: "answer"; id: number; answer: string }
  | { type: "usePlainPlay"; isPlain: boolean }
  | { type: "open" | "delete"; choice: GameChoice }
  | { type: "openLink"; fragment: string }
  | { type: "openEditor"; source: EditorSource }
  | { type: "tick" | "poll" | "openFiles" | "closeEditor" | "grade" | "playFailedCase" };

export interface Output {
  rows: Row[];
  isPlain: boolean;
  text: string;
  trouble: string | null;
  tickMs: number | null;
  wantsAPoll: boolean;
  requests: WorkerRequest[];
  wantedRequests: number[];
  lockedKeys: string[];
  hasAGame: boolean;
  isUnsaved: boolean;
  editor: EditorView | null;
}

export interface Row {
  y: number;
  runs: Run[];
}

export interface Run {
  glyphs: string[];
  columns: number;
  ink: string;
  paper: string;
  bold: boolean;
  italic: boolean;
  underlined: boolean;
}

export interface WorkerRequest {
  id: number;
  task: string;
}

export interface ListedGame {
  label: string;
  choice: GameChoice;
}

export interface EditorView {
  key: string;
  text: string | null;
  messages: { position: [line: number, column: number] | null; text: string }[];
  unsaved: string | null;
  hasLeftAGame: boolean;
  isAnExercise: boolean;
  isGrading: boolean;
  verdict: { passed: boolean; report: string; failedCase: string | null } | null;
}
