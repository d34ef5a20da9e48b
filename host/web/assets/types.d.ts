// The JSON that the pages read, as far as they read it.

type Point = [number, number];
type Shape =
  | { shape: "cell"; at: Point; blocked: boolean }
  | { shape: "chequer"; at: Point; dark: boolean }
  | { shape: "hexagon"; at: Point }
  | { shape: "piece"; at: Point; seat: number; letter: string; radius: number }
  | { shape: "label"; at: Point; text: string; size: number }
  | { shape: "text"; at: Point; text: string }
  | { shape: "tile"; at: Point }
  | { shape: "polygon"; corners: Point[]; colour: string }
  | { shape: "path"; curve: Point[]; seat: number | null }
  | { shape: "spot"; at: Point; radius: number };
interface Drawing { width: number; height: number; shapes: Shape[] }
interface Frame {
  size: Point; head: number; tail: number; shapes: Shape[];
  position: string; leads: number[]; seat?: number | null; routes?: Point[][];
}
interface Caption { seat: number | null; notation: string; words: string | null }
interface LegalMove { text: string; words: string | null; ways: Point[][] }
interface Guide { summary: string; rules: string[]; options: [string, string][]; position: string; moves: string }

interface Forfeit { seat: number; ply: number; kind: string; detail: string; log: string }
interface Game {
  id: number; game: string; limit: string; seats: { agent: string; build: string }[]; names: string[]; moves: string[];
  scores: number[]; places: number[]; ending: string; purpose: string; times_us: number[];
  forfeits: Forfeit[]; logs: string[]; finished_ms: number;
}
interface SearchReport { score: number | null; mate: number | null; depth: number | null; nodes: number | null; pv: string[] }
interface Replay extends Game {
  reports: (SearchReport | null)[]; turned_at: number | null; limits: string[];
  frames: Frame[]; captions: Caption[]; log: string; private: boolean[]; clocks_us: (Point | null)[];
}
interface LiveGame {
  game: string; seats: { agent: string; earlier: boolean }[]; plies: number; mover: number | null; drawing: Drawing;
}
interface OpenGame {
  version: number; game: string; guide: Guide; seats: { agent: string; person: boolean; own: boolean }[];
  mover: number | null; drawing: Drawing; routes: Point[][]; position: string; moves: Caption[];
  legal: LegalMove[]; scores: number[]; places: number[]; ending: string; forfeits: Forfeit[];
  has_failed: boolean; can_undo: boolean; can_redo: boolean; can_save: boolean; invitations: { key: string; seat: number }[];
}

interface Rating { elo: number; elo_error: number | null }
interface Rated extends Rating { build: string; arrived_ms: number }
interface Row extends Rating {
  agent: string; build: string; games: number; wins: number; draws: number; losses: number;
  repeats: number; goal_average: number; forfeits: Record<string, number>; mean_score?: number;
}
interface Table { game: string; limit: string; anchor: string | null; rows: Row[]; crosstable: Point[][] }
interface Test {
  agent: string; game: string; build: string; old_build: string; verdict: string; reason: string | null;
  headline: string; games: number; repeats: number; wins: number; draws: number; losses: number; llr: number; llr_bounds: Point;
  elo: number; elo_error: number; bounds: Point; flagged: number | null; lost_games: number[];
  search: Record<"new" | "old", { depth: number | null; nps: number | null }>;
}
interface TunedParameter { name: string; start: number; value: number; min: number; max: number; c_end: number; trace: number[] }
interface Tuning {
  agent: string; build: string; game: string; limit: string; games: number; planned_games: number; forfeits: number;
  started_ms: number; plotted_games: number[]; parameters: TunedParameter[];
}
interface Provenance { commit: string | null; subject: string | null; modified: boolean; engine: string | null }
interface Heuristic {
  rank: number | null; agent: string; build: string | null; expanded: number; ebf: { mean: number };
  admissible: boolean; consistent: boolean;
}
interface Solution { name: string; shortest: number; moves: string[]; expanded: number; frames: Frame[] }
interface Sheet { title: string; header: string[]; rows: string[][] }
interface Machine { name: string; jobs: number; busy: number; games: number; games_per_minute: number; trouble: string | null }
interface Overview {
  games: number; tables: Table[]; tests: Test[]; heuristics: Heuristic[]; course: Sheet[]; workers: Machine[];
  notes: { agent: string; text: string }[]; tunings: string[];
  agents: { name: string; playing: boolean; rejected: boolean; house: boolean; regression: boolean }[];
}
interface Place {
  game: string; rank: number; of: number; row: Row; ratings: Rated[];
  opponents: { agent: string; points: number; games: number }[];
}
interface Receipt { file: string; arrived_ms: number; hash: string | null; accepted: boolean }

interface Agent {
  name: string; house: boolean; build: string | null; rejected: string | null; private: boolean;
  skin_error: string | null; notes: string[]; places: Place[]; faults: Game[]; receipts: Receipt[];
  builds: (Provenance & { build: string; name: string; arrived_ms: number; playing: boolean; verdict: string | null; tests: Test[] })[];
}

/** What a page is given, and what it may set. */
interface Visit {
  root: HTMLElement;
  /** The part of the address after the page's name. */
  subject: string;
  query: URLSearchParams;
  /** Aborted when the reader leaves the page. */
  signal: AbortSignal;
  /** Called when the arena or a skin has changed. */
  refresh?: () => unknown;
  /** Called with the games in progress. */
  boards?: (games: LiveGame[]) => void;
}
