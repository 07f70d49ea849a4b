/** Version 1 of the messages between a host page and an embedded groupsim. */

export type Rules = "course" | "classic" | "consumer";

/** Send one with `groupsim: 1` added. Each gets one `Answer`, in order. */
export type Command =
  | { type: "load"; chapter?: string; scenario?: string; quiz?: number | string; rules?: Rules; time_ms?: number; autoplay?: boolean }
  | { type: "act"; action: string }
  | { type: "play" }
  | { type: "pause" }
  | { type: "seek"; time_ms: number }
  | { type: "facts" };

/** The same document as `groupsim run --json` prints. */
export interface Facts {
  time_ms: number;
  groups: Record<string, Record<string, string | number>>;
  consumers: Record<string, Record<string, string | number>>;
}

export type Answer = { groupsim: 1 } & (
  | { type: "done" }
  | { type: "facts"; facts: Facts }
  | { type: "error"; message: string }
);

/** Sent unasked. `name` is missing for a chapter or challenge that is not one of the bundled ones. */
export type Announcement = { groupsim: 1 } & (
  | { type: "ready" }
  | { type: "failed"; message: string }
  | { type: "resized"; height: number }
  | { type: "chapter-finished"; name?: string }
  | { type: "challenge-solved"; name?: string }
  | { type: "quiz-answered"; track?: string; seed: number; question: number; name: string; answer: string; is_right: boolean }
  | { type: "quiz-finished"; track?: string; seed: number; score: number; out_of: number }
);

/** `<kafka-groupsim>`. It fires each announcement as a bubbling event named `groupsim-` and its type. */
export interface KafkaGroupsim extends HTMLElement {
  /** Rejects with the embed's message if the answer is an error, or if the simulator cannot run. */
  send(command: Command): Promise<Answer>;
}
