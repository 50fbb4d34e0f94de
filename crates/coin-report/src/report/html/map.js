// A map that zooms, pans, names the seat pointed at, and picks out a seat's shipments.

/** With more marks than this, a gesture moves the finished picture, and redraws when it rests. */
const MOST_MARKS_REDRAWN = 500;
const DEEPEST_ZOOM = 2000;
const MAP_HELP = `Click ${A_PLACE} for its shipments. Drag to pan; pinch or Ctrl-scroll to zoom.`;
const MAP_KEYS = `Map. Plus and minus zoom, and the arrow keys pan. N and P go through the ${PLACES} ` +
  "by size of change, and Enter shows the shipments of one.";

class LiveMap {
  constructor(figure) {
    this.figure = figure;
    this.frame = figure.querySelector(".frame");
    this.map = readMap(this.frame.querySelector("svg"));
    [this.tools, this.tip, this.panel] = controls("map-controls");
    this.frame.before(this.tools);
    this.frame.after(this.tip, this.panel);
    this.ring = shape(this.map.svg, "circle", { class: "ring", r: 0 });
    const help = element("span", { className: "control", textContent: ` ${MAP_HELP}` });
    figure.querySelector(".note").append(help);
    this.listenToPointers();
    this.listenToKeys();
    this.listenToTools();

    const refit = () => this.frame.clientWidth && this.frame.clientWidth !== this.view?.width && this.fit();
    refit();
    new ResizeObserver(() => requestAnimationFrame(() => this.onScreen || refit())).observe(this.frame);
    addEventListener("beforeprint", () => this.preparePrint());
    addEventListener("afterprint", () => {
      [this.view, this.onScreen] = [this.onScreen ?? this.view, null];
      this.draw();
    });
  }

  /** Shows every seat, in a frame that the window has room for. */
  fit(width = this.frame.clientWidth, tallest = Math.max(420, 0.86 * innerHeight)) {
    const xs = this.map.dots.map((dot) => dot.home.x);
    const ys = this.map.dots.map((dot) => dot.home.y);
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const [sides, ends] = [width < 640 ? 56 : 180, width < 640 ? 88 : 112];
    const scale = Math.min((width - sides) / (right - left), (Math.min(tallest, this.map.height) - ends) / (bottom - top));
    const height = Math.round(Math.max(320, (bottom - top) * scale + ends));
    const [x, y] = [(width - (left + right) * scale) / 2, (height - (top + bottom) * scale) / 2];
    this.view = { x, y, scale, width, height, fitted: scale };
    this.draw();
  }

  /** Paper gets the whole map at its own size, unless the reader has zoomed in on a part. */
  preparePrint() {
    this.onScreen = this.view;
    if (!this.figure.classList.contains("zoomed")) this.fit(720, 700);
  }

  draw() {
    clearTimeout(this.pending);
    const { view, map } = this;
    const origin = this.frame.getBoundingClientRect();
    view.covered = [this.tools, this.panel].filter((it) => !this.onScreen && it.offsetWidth).map((it) => {
      const { left, right, top, bottom } = it.getBoundingClientRect();
      return { left: left - origin.left, right: right - origin.left, top: top - origin.top, bottom: bottom - origin.top };
    });
    drawMarks(map, view);
    drawNotes(map, view, this.picked);
    this.drawn = { ...view };
    map.svg.style.transform = "";
    this.figure.classList.remove("moving");
    this.figure.classList.toggle("zoomed", view.scale > view.fitted * 1.001);
    const { reached } = this;
    this.point(reached && reached !== this.picked && isNear(view, reached, reached, 0) ? reached : null);
  }

  /** Zooms by `factor` about the frame's point (x, y), and then pans. */
  move(factor, x = this.view.width / 2, y = this.view.height / 2, dx = 0, dy = 0) {
    const { view, drawn, map } = this;
    factor = Math.min(Math.max(view.scale * factor, view.fitted), view.fitted * DEEPEST_ZOOM) / view.scale;
    view.scale *= factor;
    // Some of the map always stays in sight.
    const kept = (offset, frame, size) => Math.min(Math.max(offset, frame / 2 - size * view.scale), frame / 2);
    view.x = kept(x + (view.x - x) * factor + dx, view.width, map.width);
    view.y = kept(y + (view.y - y) * factor + dy, view.height, map.height);
    this.point(null);
    if (map.dots.length + map.arrows.length <= MOST_MARKS_REDRAWN) return this.draw();
    const ratio = view.scale / drawn.scale;
    this.figure.classList.add("moving");
    map.svg.style.transform = `translate(${view.x - drawn.x * ratio}px, ${view.y - drawn.y * ratio}px) scale(${ratio})`;
    clearTimeout(this.pending);
    this.pending = setTimeout(() => this.draw(), 140);
  }

  /** Zooms about the seat that the keyboard has reached, if it is in sight. */
  zoom(factor) {
    const { view, reached } = this;
    const at = reached && { x: reached.home.x * view.scale + view.x, y: reached.home.y * view.scale + view.y };
    this.move(factor, ...(at && isNear(view, at, at, 0) ? [at.x, at.y] : []));
  }

  /** Goes to a seat that was searched for, or ends the search. */
  choose(dot, found) {
    const search = this.tools.firstElementChild;
    if (dot) {
      this.goTo(dot);
      this.reached = dot;
      // This also puts a phone's keyboard away.
      this.frame.focus({ preventScroll: true });
      this.figure.scrollIntoView({ block: "nearest" });
    } else search.value = "";
    this.pick(dot, found);
  }

  /** Brings a seat to the middle, and its partners into sight. */
  goTo(dot) {
    const { view } = this;
    const reaches = dot.arrows.map(({ from, to }) => Math.hypot(to.home.x - from.home.x, to.home.y - from.home.y));
    const wanted = (0.36 * Math.min(view.width, view.height)) / Math.max(0, ...reaches);
    view.scale = Math.max(view.fitted, Math.min(wanted, (view.fitted * Math.sqrt(this.map.dots.length)) / 4));
    [view.x, view.y] = [view.width / 2 - dot.home.x * view.scale, view.height / 2 - dot.home.y * view.scale];
  }

  dotAt(x, y) {
    const gap = (dot) => Math.hypot(dot.x - x, dot.y - y) - dot.r / 2;
    const nearest = this.map.dots.reduce((best, dot) => (gap(dot) < gap(best) ? dot : best));
    return gap(nearest) < nearest.r / 2 + 10 ? nearest : null;
  }

  /** Names a seat, or none. */
  point(dot) {
    if (!dot && !this.pointed) return;
    this.pointed = dot;
    this.tip.hidden = !dot;
    this.frame.classList.toggle("over", Boolean(dot));
    this.ring.setAttribute("r", dot ? dot.r + 3 : 0);
    if (!dot) return;
    this.ring.setAttribute("transform", `translate(${dot.x} ${dot.y})`);
    this.tip.textContent = `${dot.name}: ${dot.story}`;
    const { offsetWidth: width, offsetHeight: height } = this.tip;
    this.tip.style.left = `${Math.max(0, Math.min(dot.x - width / 2, this.view.width - width))}px`;
    this.tip.style.top = `${this.frame.offsetTop + dot.y - dot.r - height - 8}px`;
  }

  /** Picks out a seat's shipments, or shows all again. `found` are the matches of a search. */
  pick(dot, found) {
    this.picked = dot;
    this.map.svg.querySelectorAll(".on").forEach((element) => element.classList.remove("on"));
    this.figure.classList.toggle("picked", Boolean(dot));
    if (dot) {
      const marks = [dot, ...dot.arrows.flatMap((arrow) => [arrow, arrow.from, arrow.to])];
      marks.forEach(({ element }) => element.classList.add("on"));
    }
    fillPanel(this.panel, dot, found, (dot) => this.choose(dot));
    this.draw();
  }

  listenToPointers() {
    const { frame } = this;
    const held = new Map();
    let travel = 0;
    const place = (event) => {
      const { left, top } = frame.getBoundingClientRect();
      return [event.clientX - left - frame.clientLeft, event.clientY - top - frame.clientTop];
    };
    frame.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      this.reached = null;
      travel = held.size ? Infinity : 0;
      held.set(event.pointerId, place(event));
      if (event.isTrusted) frame.setPointerCapture(event.pointerId);
    });
    frame.addEventListener("pointermove", (event) => {
      const [x, y] = place(event);
      if (!held.has(event.pointerId)) return this.figure.matches(".moving") || this.point(this.dotAt(x, y));
      const [lastX, lastY] = held.get(event.pointerId);
      const other = [...held].find(([id]) => id !== event.pointerId)?.[1];
      held.set(event.pointerId, [x, y]);
      travel += Math.hypot(x - lastX, y - lastY);
      if (other) {
        const factor = Math.hypot(x - other[0], y - other[1]) / Math.hypot(lastX - other[0], lastY - other[1]);
        this.move(factor || 1, ...other);
      } else if (travel > 4) this.move(1, x, y, x - lastX, y - lastY);
    });
    frame.addEventListener("pointerup", (event) => {
      if (!held.delete(event.pointerId) || travel > 4) return;
      if (this.figure.matches(".moving")) this.draw();
      this.pick(this.dotAt(...place(event)));
    });
    frame.addEventListener("pointercancel", (event) => held.delete(event.pointerId));
    frame.addEventListener("pointerleave", () => this.point(null));
    frame.addEventListener("dblclick", (event) => this.move(2, ...place(event)));
    // Scrolling past the map must scroll the page.
    frame.addEventListener("wheel", (event) => {
      if (!event.ctrlKey && !event.metaKey && document.activeElement !== frame) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 5 : 1);
      this.move(Math.exp(-Math.min(Math.max(pixels, -150), 150) / 300), ...place(event));
    }, { passive: false });
  }

  listenToKeys() {
    const { frame, map } = this;
    frame.tabIndex = 0;
    frame.setAttribute("role", "application");
    frame.setAttribute("aria-label", MAP_KEYS);
    const step = (by) => {
      const dot = map.dots.at((map.dots.indexOf(this.reached) + by) % map.dots.length);
      if (!isNear(this.view, dot, dot, -20)) this.goTo(dot);
      this.reached = dot;
      this.draw();
    };
    const pan = (dx, dy) => () => this.move(1, 0, 0, dx, dy);
    const actions = {
      "+": () => this.zoom(2), "=": () => this.zoom(2), "-": () => this.zoom(0.5),
      ArrowLeft: pan(80, 0), ArrowRight: pan(-80, 0), ArrowUp: pan(0, 80), ArrowDown: pan(0, -80),
      n: () => step(1), p: () => step(-1), Enter: () => this.pick(this.reached ?? this.pointed),
    };
    frame.addEventListener("focus", () => frame.matches(":focus-visible") && step(this.reached ? 0 : 1));
    document.addEventListener("keydown", (event) => event.key === "Escape" && !this.panel.hidden && this.choose(null));
    frame.addEventListener("blur", () => this.point(null));
    frame.addEventListener("keydown", (event) => {
      if (!actions[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      actions[event.key]();
    });
  }

  listenToTools() {
    const [search, ...buttons] = this.tools.children;
    search.placeholder = search.ariaLabel = `Find ${A_PLACE}`;
    const namesOf = (dot) => (dot.names ??= searchable([dot.name, ...dot.name.split(" · ")]));
    const find = (isFinal) => {
      if (!search.value.trim()) return this.pick(null);
      const { all, exact } = matching(this.map.dots, search.value, namesOf);
      const best = exact.length ? exact : all;
      if (isFinal && best.length === 1) this.choose(best[0], all);
      else this.pick(null, [...new Set([...exact, ...all])]);
    };
    search.addEventListener("input", () => find(false));
    search.addEventListener("keydown", (event) => event.key === "Enter" && find(true));
    for (const button of buttons) {
      const factor = Number(button.dataset.zoom);
      button.addEventListener("click", () => (factor ? this.zoom(factor) : this.fit()));
    }
  }
}

