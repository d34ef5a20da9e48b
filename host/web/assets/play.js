// A game in progress, from one person's seat.

import { Board } from "./board.js";
import { load, post } from "./data.js";
import { download, fill, h, shortcuts } from "./dom.js";
import { alarm, badge, captionText, card, field, moveList, name, outcome, player, rules, setOptions } from "./parts.js";
import { moveLabel, Picker } from "./picker.js";

/** The milliseconds that a move takes on the screen, and that pass between looks at another's turn. */
const [ANIMATION, POLL] = [450, 1000];

/** @param {Visit} visit */
export async function playPage(visit) {
  const seat = new Seat(visit.subject, await load("play", visit.subject), visit.signal);
  visit.root.append(...seat.layout());
  visit.refresh = () => seat.draw(0);
}

/** @param {LegalMove} move @returns {[string, string]} */
function menuOption(move) {
  return [move.text, moveLabel(move)];
}

class Seat {
  #board = new Board();
  #picker = new Picker(this.#board.element, (text) => this.#act({ do: "move", text }));
  #alarm = alarm();
  #status = h("p", { class: "status", role: "status" });
  #players = h("div");
  #extras = h("div", { class: "row" });
  #record = h("div", { class: "stack" });
  #invitations = h("div", { class: "stack" });
  /** The legal moves, for a board whose places are too small for a finger. */
  #menu = h("select");
  #undo = h("button", { title: "Key: U", click: () => this.#travel("undo") }, "Undo");
  #redo = h("button", { title: "Key: R", click: () => this.#travel("redo") }, "Redo");
  #save = h("button", { click: () => this.#alarm.attempt(() => this.#download()) }, "Save");
  #run = h("button", { click: () => ((this.#paused = !this.#paused), this.#show(this.#game)) });
  /** Whether agents wait, which they do after an undo in a game of their own, and after an error. */
  #paused = false;
  #timer = 0;
  #key;
  #game;
  #signal;

  /** @param {string} key @param {OpenGame} game @param {AbortSignal} signal */
  constructor(key, game, signal) {
    this.#key = key;
    this.#game = game;
    this.#signal = signal;
    this.#board.element.classList.add("playing");
    shortcuts({ u: () => this.#undo.click(), r: () => this.#redo.click() }, signal);
    this.#picker.offer(game.legal);
    this.#show(game);
  }

  layout() {
    const typed = h("input", { autocomplete: "off", autocapitalize: "off" });
    const submit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#act({ do: "move", text: typed.value });
      typed.value = "";
    };
    const choose = (/** @type {Event} */ event) => {
      event.preventDefault();
      if (this.#menu.value) this.#act({ do: "move", text: this.#menu.value });
      this.#menu.value = "";
    };
    const chooser = h("form", { class: "chooser", submit: choose }, field("Choose a move", this.#menu), h("button", {}, "Move"));
    const again = h("a", { class: "button", href: "#/play" }, "New or load");
    const buttons = h("div", { class: "row" }, this.#run, this.#undo, this.#redo, this.#save, again);
    const side = [
      h("section", { class: "card" }, this.#players, this.#status, this.#extras, this.#alarm.element, buttons),
      this.#invitations,
      card("Moves", "", chooser, h("form", { submit }, field("Or type one", typed)), this.#record, rules(this.#game.guide)),
    ];
    const stage = h("div", { class: "stage" }, h("section", { class: "card" }, this.#board.element), h("div", { class: "stack" }, side));
    return [h("h1", {}, this.#game.game), stage];
  }

  /** @param {number} duration */
  draw(duration) {
    const { drawing, seats, routes } = this.#game;
    this.#board.show(drawing, seats.map(({ agent, person }) => (person ? "" : agent)), duration, routes);
  }

  /** @param {"undo" | "redo"} way */
  #travel(way) {
    this.#paused = !this.#game.seats.some(({ person }) => person);
    this.#act({ do: way });
  }

  /** @param {{ do: string, text?: string }} action */
  #act(action) {
    return this.#alarm.attempt(async () => this.#show(await post(`play/${this.#key}`, action)));
  }

  async #download() {
    download(`${this.#game.game.split(":")[0]}.txt`, (await load("play", this.#key, "log")).log);
  }

  /** @param {OpenGame} game */
  #show(game) {
    const before = this.#game;
    if (game.version < before.version) return;
    this.#game = game;
    const changed = game.version !== before.version || game.legal.length !== before.legal.length;
    if (changed || game === before) this.draw(game.moves.length > before.moves.length ? ANIMATION : 0);
    if (changed) this.#picker.offer(game.legal);
    this.#describe(game);
    clearTimeout(this.#timer);
    const thinking = game.mover !== null && !game.seats[game.mover].person && !this.#paused;
    const company = game.seats.filter(({ person }) => person).length > 1;
    if (thinking) this.#timer = setTimeout(() => this.#think(), ANIMATION);
    else if (company) this.#timer = setTimeout(() => this.#look(), POLL);
  }

  async #think() {
    if (this.#signal.aborted) return;
    const { version } = this.#game;
    await this.#act({ do: "think" });
    if (this.#game.version !== version) return;
    this.#paused = true;
    this.#show(this.#game);
  }

  async #look() {
    if (!this.#signal.aborted) this.#show(await load("play", this.#key).catch(() => this.#game));
  }

  /** @param {OpenGame} game */
  #describe(game) {
    const { seats, mover, legal } = game;
    const alone = !seats.some(({ person }) => person);
    const title = (/** @type {number} */ seat) => (seats[seat].person ? `Seat ${seat}` : seats[seat].agent);
    const yours = seats.filter(({ own }) => own).length === 1;
    const titles = seats.map((_, seat) => title(seat));
    fill(this.#players, seats.map(({ own }, seat) => player(seat, seat === mover, name(title(seat), false), own && yours && badge("you"))));
    const ending = () => (game.has_failed ? "The game's own rules have failed, so it cannot go on" : outcome(game, titles));
    const turn = mover === null || game.has_failed ? ending() : legal.length && yours ? "Your move" : `${title(mover)} to move`;
    const faults = game.forfeits.map(({ seat, kind, detail }) => `. ${title(seat)} forfeits (${kind}) ${detail}`);
    fill(this.#status, h("b", {}, turn), faults);
    const unclickable = legal.filter(({ ways }) => !ways.length).slice(0, 40);
    fill(this.#extras, unclickable.map(({ text }) => h("button", { class: "main", click: () => this.#act({ do: "move", text }) }, `Play ${text}`)));
    setOptions(this.#menu, [["", "–"], ...legal.map(menuOption)]);
    this.#menu.disabled = !legal.length;
    const entry = (/** @type {Caption} */ caption) => h("span", { class: `seat-${caption.seat}`, title: caption.notation }, captionText(caption, titles));
    const moves = moveList(game.moves, game.moves.map(entry));
    fill(this.#record, moves, h("code", { class: "position" }, game.position));
    moves.scrollTop = moves.scrollHeight;
    const links = game.invitations.map(({ key, seat }) => h("p", {}, `Seat ${seat}: `, h("code", {}, new URL(`#/seat/${key}`, location.href).href)));
    fill(this.#invitations, links.length > 0 && card("Invite", "whoever opens a link takes the seat", links));
    [this.#undo.disabled, this.#redo.disabled, this.#save.disabled] = [!game.can_undo, !game.can_redo, !game.can_save];
    [this.#run.hidden, this.#run.textContent] = [mover === null || !(alone || this.#paused), this.#paused ? "Run" : "Pause"];
  }
}
