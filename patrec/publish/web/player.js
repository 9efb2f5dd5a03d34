// <patrec-player>: a video that is stepped through. The markup holds every time and every sentence.
customElements.get("patrec-player") ?? customElements.define("patrec-player", class extends HTMLElement {
  static keys = {
    " ": "play", k: "play", ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back",
    "]": "nextChapter", "[": "backChapter", Home: "first", End: "last", r: "replay",
    "+": "faster", "=": "faster", "-": "slower", f: "fullscreen", p: "presenter", q: "quiz",
    t: "transcript", m: "mute", b: "blank", ".": "blank",
  };
  // Remotes send these too. Outside a talk they are left to scroll and reload the page.
  static talkKeys = { ArrowDown: "next", ArrowUp: "back", F5: "fullscreen" };

  index = 0; // the step on screen
  goal = -1; // the step at whose finished picture playing stops
  sought = 0; // the time last asked for
  seekable = false;
  replaying = false;
  unveiled = new Set(); // the questions whose answers the transcript may show

  connectedCallback() {
    if (this.video) return;
    if (!this.shadowRoot) this.attachShadow({ mode: "open" }).append(this.querySelector("template").content);
    const video = (this.video = this.one("video"));
    this.root = this.one(".player");
    this.slider = this.one("input");
    this.steps = this.all(".step").map((item) => ({ item, start: +item.dataset.start, rest: +item.dataset.rest }));
    this.chapters = this.all(".chapters option").map((option) => +option.value);
    this.quizzes = new Map(this.all(".quiz").map((quiz) => [+quiz.dataset.step, quiz]));
    this.one("[data-do=fullscreen]").hidden = !document.fullscreenEnabled && !video.webkitEnterFullscreen;
    video.controls = false;
    if (video.src.startsWith("data:")) this.unpack();

    video.onclick = () => this.actions.play();
    video.onplay = video.onpause = () => this.playingChanged();
    video.onseeked = () => this.aim();
    video.ontimeupdate = () => this.follow(); // a hidden tab gets no animation frames
    video.addEventListener("loadedmetadata", () => this.makeSeekable(), { once: true });
    if (video.readyState) this.makeSeekable();
    this.slider.oninput = () => this.seek(+this.slider.value);
    this.slider.onchange = () => video.paused && this.land(this.index);
    this.one(".chapters").onchange = (event) => this.go(+event.target.value);
    this.one(".speed").onchange = () => this.changeSpeed(0);
    this.root.onkeydown = (event) => this.press(event);
    this.root.onclick = (event) => {
      const control = event.target.closest("[data-do]");
      if (!control || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.actions[control.dataset.do](control);
    };
    this.onfullscreenchange = () => this.arrange();
    this.arrange();
    this.show(0);
  }

  one = (selector) => this.shadowRoot.querySelector(selector);
  all = (selector) => [...this.shadowRoot.querySelectorAll(selector)];
  isOn = (setting) => this.one(`[data-do=${setting}]`)?.getAttribute("aria-pressed") === "true";
  get now() { return this.seekable || !this.video.paused ? this.video.currentTime : this.sought; }
  get unstarted() { return this.video.paused && !this.now; }
  get question() { return this.one(".quiz:not([hidden])"); }
  get chapter() { return this.chapters.findLastIndex((first) => first <= this.index); }

  actions = {
    play: () => (this.video.paused ? this.play() : this.video.pause()),
    resume: () => this.play(this.steps[this.index].rest),
    next: () => {
      if (!this.isOn("presenter")) this.land(this.index + 1);
      else if (!this.video.paused) this.land(this.goal);
      else if (this.index < this.steps.length - 1 || this.video.loop || this.unstarted) this.play();
      else this.land(this.index);
    },
    back: () => this.land(this.index - 1),
    first: () => this.land(0),
    last: () => this.land(Infinity),
    nextChapter: () => this.go(this.chapters[this.chapter + 1] ?? this.steps.length - 1),
    backChapter: () => this.go(this.chapters[this.chapter - 1] ?? 0),
    seek: (link) => this.go(+link.dataset.step),
    replay: () => this.play(this.steps[this.index].start, true),
    faster: () => this.changeSpeed(1),
    slower: () => this.changeSpeed(-1),
    presenter: () => this.set("presenter"),
    quiz: () => this.set("quiz"),
    transcript: () => this.set("transcript"),
    mute: () => this.set("mute"),
    blank: () => this.video.classList.toggle("blank"),
    choose: (button) => this.choose(button),
    unveil: (button) => { this.unveiled.add(+button.dataset.step); this.show(this.index); },
    fullscreen: () => {
      if (this.matches(":fullscreen")) document.exitFullscreen();
      else if (document.fullscreenEnabled) this.requestFullscreen().then(() => this.root.focus());
      else this.video.webkitEnterFullscreen?.(); // an iPhone shows only a bare video in full screen
    },
  };

  press(event) {
    const target = event.composedPath()[0];
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === " " && target.matches("button, select")) return;
    if (target.matches("select") && /^(ArrowUp|ArrowDown|Home|End)$/.test(key)) return;
    const { keys, talkKeys } = this.constructor;
    const inTalk = this.isOn("presenter") || this.matches(":fullscreen");
    const action = keys[key] ?? (inTalk && talkKeys[key]);
    const choice = /^[1-9]$/.test(key) && this.question?.querySelector(".choices").children[key - 1];
    if (!action && !choice) return;
    event.preventDefault();
    if (choice) this.choose(choice);
    else this.actions[action]();
  }

  // Moving about

  seek(seconds) {
    this.sought = seconds + 0.001; // rounding must not give the frame before
    this.replaying = false;
    this.video.classList.remove("blank");
    this.video.currentTime = this.sought;
    this.aim();
    this.follow();
  }

  /** Stops on the finished picture of a step. */
  land(index) {
    const { item, rest } = this.steps[Math.max(0, Math.min(index, this.steps.length - 1))];
    this.video.pause();
    this.seek(rest);
    const spoken = [item.dataset.name, item.querySelector(".words").textContent, this.question?.dataset.choices];
    this.one(".announcer").textContent = spoken.join(" ");
    this.dispatchEvent(new CustomEvent("land", { detail: this.index }));
  }

  go(index) {
    if (this.video.paused) this.land(index);
    else this.seek(this.steps[index].start);
  }

  play(from = this.now >= this.steps.at(-1).rest ? 0 : null, replaying = false) {
    if (from !== null) this.seek(from);
    this.replaying = replaying;
    this.video.classList.remove("blank");
    this.aim();
    // A pause that comes before playing has begun rejects the promise, and is no fault.
    this.video.play().catch((error) => error.name === "AbortError" || reportError(error));
  }

  aim() {
    const asks = (index) => this.isOn("quiz") && this.quizzes.get(index)?.matches(":not(.answered)");
    const ends = (index) => index === this.steps.length - 1 && !this.video.loop;
    this.goal = this.steps.findIndex(({ rest }, index) =>
      rest > this.now && (this.replaying || this.isOn("presenter") || asks(index) || ends(index)));
  }

  follow() {
    const { now } = this;
    if (!this.video.paused && now >= this.steps[this.goal]?.rest) return this.land(this.goal);
    this.slider.value = now;
    this.one(".scrubber").style.setProperty("--now", now);
    const index = this.steps.findLastIndex(({ start }) => start <= now);
    if (index !== this.index) this.show(index);
  }

  playingChanged() {
    const button = this.one("[data-do=play]");
    button.setAttribute("aria-label", button.dataset[this.video.paused ? "play" : "pause"]);
    button.classList.toggle("running", !this.video.paused);
    const tick = () => {
      this.follow();
      if (!this.video.paused) this.frame = requestAnimationFrame(tick);
    };
    cancelAnimationFrame(this.frame);
    this.aim();
    tick();
  }

  /** Browsers limit what they will play or save from a data address, but not from a blob. */
  unpack() {
    const text = atob(this.video.src.split(",")[1]);
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    this.video.src = URL.createObjectURL(new Blob([bytes], { type: "video/mp4" }));
  }

  /** A server that ignores range requests, as Python's does, cannot seek. A copy in memory can. */
  async makeSeekable() {
    const { video } = this;
    this.seekable = video.seekable.length > 0 && video.seekable.end(0) > 0;
    if (this.seekable) return;
    const copy = await (await fetch(video.src)).blob();
    const [playing, place] = [!video.paused, this.sought || video.currentTime];
    video.src = URL.createObjectURL(copy);
    this.seekable = true;
    this.changeSpeed(0);
    if (place) this.seek(place);
    if (playing) this.play();
  }

  // Settings

  set(setting, on = !this.isOn(setting)) {
    this.one(`[data-do=${setting}]`)?.setAttribute("aria-pressed", on);
    this.video.muted = this.isOn("mute");
    this.one(".transcript").hidden = !this.isOn("transcript");
    this.aim();
    this.show(this.index);
  }

  changeSpeed(notches) {
    const speed = this.one(".speed");
    speed.selectedIndex = Math.max(0, Math.min(speed.selectedIndex + notches, speed.length - 1));
    this.video.playbackRate = +speed.value;
  }

  /** In a frame or in full screen, the player fills its space and the picture comes first. */
  arrange() {
    const fills = this.hasAttribute("fill") || this.matches(":fullscreen");
    this.root.classList.toggle("fill", fills);
    this.set("transcript", !fills);
  }

  // The quiz and the transcript

  choose(button) {
    const quiz = button.closest(".quiz");
    if (quiz.matches(".answered")) return;
    const buttons = [...button.parentElement.children];
    const right = buttons[quiz.dataset.answer];
    const verdict = button === right ? "right" : "wrong";
    for (const each of buttons) each.setAttribute("aria-disabled", true);
    right.classList.add("right");
    button.classList.add(verdict);
    quiz.classList.add("answered", verdict);
    const resume = quiz.querySelector("[data-do=resume]");
    resume.textContent = resume.dataset.why;
    resume.focus({ preventScroll: true });
    this.unveiled.add(+quiz.dataset.step);
    this.land(this.index);
    this.show(this.index);
    quiz.querySelector(".verdict").textContent = this.one(".announcer").textContent = quiz.dataset[verdict];
  }

  show(index) {
    this.index = index;
    const focused = this.shadowRoot.activeElement;
    const { item } = this.steps[index];
    this.one(".counter").textContent = `${index + 1} / ${this.steps.length}`;
    this.one(".chapters").selectedIndex = this.chapter;
    this.slider.setAttribute("aria-valuetext", item.dataset.name);
    for (const [asked, quiz] of this.quizzes) quiz.hidden = asked !== index || !this.isOn("quiz");
    for (const step of this.steps) {
      step.item.setAttribute("aria-current", step.item === item && "step");
      step.item.firstElementChild.tabIndex = step.item === item ? 0 : -1;
    }
    this.veil();
    if (focused?.closest("[hidden]")) this.root.focus({ preventScroll: true });
    // Only the transcript scrolls: scrollIntoView would move the page too.
    const list = this.one(".transcript");
    list.scrollTop = item.offsetTop - Math.max(0, list.clientHeight - item.offsetHeight) / 3;
  }

  /** Hides all that follows the next open question, since a later result may answer it too. */
  veil() {
    const open = [...this.quizzes.keys()].find((asked) => this.isOn("quiz") && asked >= this.index && !this.unveiled.has(asked));
    for (const veil of this.all(".veil")) veil.hidden = +veil.dataset.step !== open;
    for (const [index, { item }] of this.steps.entries()) item.hidden = index > open;
  }
});
