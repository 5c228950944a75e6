// The live view's window. It keeps the camera and the clock, and asks the kernel for one frame at a time.

const TICK_MS = 50;
const MOST_TICKS_AT_ONCE = 5;
const BUSY_POLL_MS = 250;
const REST_MS = 150;
const KEEP_MS = 700;
const LOST_MS = 10_000;
const CLICK_SLOP = 4;
const LOG_LINES = 6;
const KERNEL_GONE = 'The kernel has stopped. Run the cell again.';
const KEYS = { ArrowLeft: [20, 0], ArrowRight: [-20, 0], ArrowUp: [0, 20], ArrowDown: [0, -20] };

const PAGE = `
  <div class="screen">
    <canvas tabindex="0" role="img" aria-label="The world. The arrow keys turn it, and + and - zoom."></canvas>
    <div class="spot" hidden></div><div class="log"></div><div class="problem" role="alert"></div>
  </div>
  <div class="bar">
    <button class="play">Play</button>
    <button class="step" title="Advance by one tick">Step</button>
    <button class="follow" title="Frame the latest change again">Reframe</button>
    <label title="Cut away the layers above a height">Layers <input type="range"><output></output></label>
    <button class="dock" title="Open in a tab beside the notebook"
      data-commandlinker-command="notebook:create-output-view">Dock</button>
    <span class="status"></span>
  </div>
  <div class="hint">Drag to turn, scroll to zoom, Shift+drag or right-drag to pan. Click a block or an entity.</div>
  <div class="picked" hidden>
    <div class="bar">
      <span class="name"></span>
      <button class="copy position" title="Copy the coordinates"></button>
      <button class="copy selector" title="Copy the selector"></button>
      <span class="when"></span>
      <span class="copied" role="status"></span>
    </div>
    <div class="nbt"></div>
  </div>`;

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const radians = degrees => (degrees * Math.PI) / 180;

function isElsewhere(one, other) {
  const gap = Math.hypot(...one.position.map((value, axis) => value - other.position[axis]));
  return one.dimension !== other.dimension || gap > (one.distance + other.distance) / 2;
}

class ViewWindow {
  id = Math.random().toString(36).slice(2);
  pivot = null; // Set by a pan or a zoom. Without one, the camera follows the changes.
  cut = null;
  frame = null;
  pick = null;
  stamp = null;
  asked = null;
  number = 0;
  wanted = false;
  visible = false;
  moving = false;
  playing = false;
  detail = 1; // The share of the full width at which frames come in time while the picture moves.
  timers = {};

  constructor(model, root) {
    this.model = model;
    [this.yaw, this.pitch] = model.get('angles');
    root.classList.add('dps-view');
    root.innerHTML = PAGE;
    this.root = root;
    this.part = selector => root.querySelector(selector);
    this.canvas = this.part('canvas');
    this.listenToPointer();
    this.listenToControls();
    this.hear = (message, buffers) => this.receive(message, buffers);
    model.on('msg:custom', this.hear);
    this.orphan = () => this.fail(KERNEL_GONE);
    model.on('comm_live_update', this.orphan);
    this.observers = [
      new ResizeObserver(() => this.redraw()),
      new IntersectionObserver(entries => {
        this.visible = entries.at(-1).isIntersecting;
        this.ask();
      }),
    ];
    this.observers.forEach(observer => observer.observe(this.canvas));
  }

  close() {
    this.model.off('msg:custom', this.hear);
    this.model.off('comm_live_update', this.orphan);
    this.observers.forEach(observer => observer.disconnect());
    Object.values(this.timers).forEach(clearTimeout);
    this.playing = this.visible = false;
    this.send('close');
  }

  later(name, delay, action) {
    clearTimeout(this.timers[name]);
    this.timers[name] = setTimeout(action, delay);
  }

  send(kind, more) {
    try {
      this.model.send({ window: this.id, kind, ...more });
    } catch {
      this.orphan();
    }
  }

  fail(message) {
    this.part('.problem').textContent = message;
    this.play(false);
  }

  // Frames

  redraw() {
    this.stamp = null;
    this.ask();
  }

  move() {
    this.part('.spot').hidden = true;
    this.keepMoving();
    this.redraw();
  }

  keepMoving() {
    this.moving = true;
    this.later('rest', REST_MS, () => {
      this.moving = false;
      if (this.coarse) this.redraw();
    });
  }

  ask() {
    const { clientWidth, clientHeight } = this.canvas;
    this.wanted = true;
    // An answer is lost when the connection drops.
    if (performance.now() - this.asked?.at < LOST_MS || !this.visible || !clientWidth) return;
    const scale = this.moving ? Math.ceil(this.detail * 4) / 4 : Math.min(devicePixelRatio, 2);
    const [width, height] = [clientWidth, clientHeight].map(side => clamp(Math.round(side * scale), 64, 4096));
    if (width !== this.canvas.width) this.stamp = null;
    const pick = this.pick && [this.pick[0] * width - 0.5, this.pick[1] * height - 0.5];
    const view = { width, height, pick, yaw: this.yaw, pitch: this.pitch, pivot: this.pivot, cutAbove: this.cut };
    this.asked = { at: performance.now(), pick, moving: this.moving };
    this.coarse = this.moving;
    this.send('frame', { number: ++this.number, view: { ...view, stamp: this.stamp } });
    this.stamp = undefined; // A move from here on sets it to null, and the answer then leaves it so.
    this.wanted = false;
    this.pick = null;
    // Until its first answer the view is hidden, so no move of the pointer would ask again.
    if (!this.root.classList.contains('live')) this.later('lost', 1.1 * LOST_MS * this.number, () => this.ask());
  }

  receive(message, buffers) {
    if (message.kind === 'stale') {
      if (message.atOnce) this.ask();
      else this.later('poll', BUSY_POLL_MS, () => this.ask());
    } else if (message.window === this.id) {
      if (message.kind === 'tick') this.ticked(message);
      else if (message.number === this.number) this.show(message, buffers?.[0]);
    }
  }

  async show(frame, png) {
    const { at, pick, moving } = this.asked;
    const took = performance.now() - at;
    this.asked = null;
    clearTimeout(this.timers.lost);
    this.root.classList.add('live');
    if (this.stamp === undefined) this.stamp = frame.stamp ?? null;
    if (frame.error || this.frameFailed) this.part('.problem').textContent = frame.error ?? '';
    this.frameFailed = Boolean(frame.error);
    if (!frame.error) this.describe(frame, pick);
    if (png && moving) this.detail = clamp(this.detail * clamp(Math.sqrt(45 / took), 0.85, 1.05), 0.5, 1);
    if (this.wanted) this.ask();
    // A frame holds up the running cell, so slow frames are asked for less often.
    else if (frame.busy) this.later('poll', clamp(4 * took, BUSY_POLL_MS, 5000), () => this.ask());
    if (png) await this.paint(png, at);
  }

  async paint(png, at) {
    const image = await createImageBitmap(new Blob([png]));
    if (!(at < this.paintedAt)) {
      this.paintedAt = at;
      const { width, height } = image;
      if (width !== this.canvas.width || height !== this.canvas.height) Object.assign(this.canvas, { width, height });
      this.canvas.getContext('2d').drawImage(image, 0, 0);
      if (this.visible) this.later('keep', KEEP_MS, () => this.send('keep'));
    }
    image.close();
  }

  describe(frame, pick) {
    if (this.frame && !this.playing && isElsewhere(frame.pivot, this.frame.pivot) && (this.pivot || this.cut !== null)) {
      this.pivot = this.cut = null;
      this.redraw();
    }
    if (frame.stamp !== this.frame?.stamp) this.part('.spot').hidden ||= !pick;
    this.frame = frame;
    const { dimension, position } = this.pivot ?? frame.pivot;
    const place = `${position.map(Math.floor).join(' ')} in ${dimension.replace(/^minecraft:/, '')}`;
    const facts = [frame.busy && 'a cell is running', `tick ${frame.gameTime}`, place];
    this.part('.status').textContent = facts.filter(Boolean).join(' · ');
    this.part('.step').disabled = frame.busy;
    this.part('.follow').disabled = !this.pivot;
    const [bottom, top] = frame.heights;
    const slider = this.part('input');
    Object.assign(slider, { min: Math.min(bottom, this.cut ?? bottom), max: Math.max(top, (this.cut ?? bottom) + 1) });
    slider.value = this.cut ?? slider.max;
    this.part('output').textContent = this.cut === null ? 'all' : `y ≤ ${this.cut}`;
    if (pick) this.name(frame.picked && { ...frame.picked, when: `when clicked, at tick ${frame.gameTime}` });
  }

  name(picked) {
    this.part('.picked').hidden = !picked;
    this.part('.hint').hidden = Boolean(picked);
    this.part('.spot').hidden = !picked;
    for (const field of ['name', 'position', 'selector', 'nbt', 'when', 'copied']) {
      Object.assign(this.part(`.${field}`), { textContent: picked?.[field] ?? '' });
    }
    this.part('.selector').hidden = !picked?.selector;
  }

  // Ticks

  play(playing) {
    this.playing = playing;
    this.part('.play').textContent = playing ? 'Pause' : 'Play';
    this.due = performance.now();
    clearTimeout(this.timers.tick);
    if (playing) this.tick(1);
  }

  tick(ticks) {
    this.due += ticks * TICK_MS;
    this.part('.problem').textContent = '';
    this.send('tick', { ticks });
  }

  ticked({ error, lines, busy }) {
    if (error) {
      this.ask();
      return this.fail(error);
    }
    const log = this.part('.log');
    if (lines.length) {
      log.textContent = [...log.textContent.split('\n'), ...lines].filter(Boolean).slice(-LOG_LINES).join('\n');
      this.later('log', 10_000, () => (log.textContent = ''));
    }
    if (!this.playing) return;
    if (!busy) this.keepMoving();
    const now = performance.now();
    this.due = busy ? now + BUSY_POLL_MS : Math.max(this.due, now - (MOST_TICKS_AT_ONCE - 1) * TICK_MS);
    this.later('tick', this.due - now, () => this.tick(1 + Math.floor(Math.max(now - this.due, 0) / TICK_MS)));
  }

  // The camera

  turn(right, down) {
    this.yaw = (this.yaw + right * 0.4) % 360;
    this.pitch = clamp(this.pitch + down * 0.4, -90, 90);
    this.move();
  }

  zoom(factor) {
    const pivot = this.pivot ?? this.frame?.pivot;
    if (!pivot) return;
    this.pivot = { ...pivot, distance: clamp(pivot.distance * factor, 0.5, 4000) };
    this.move();
  }

  pan(right, down) {
    const pivot = this.pivot ?? this.frame?.pivot;
    if (!pivot) return;
    const [yaw, pitch] = [this.yaw, this.pitch].map(radians);
    const toRight = [-Math.cos(yaw), 0, -Math.sin(yaw)];
    const upward = [-Math.sin(yaw) * Math.sin(pitch), Math.cos(pitch), Math.cos(yaw) * Math.sin(pitch)];
    const blocks = (0.63 * pivot.distance) / this.canvas.clientHeight; // in a pixel, with a lens of 35 degrees
    const position = pivot.position.map((value, axis) => value + (down * upward[axis] - right * toRight[axis]) * blocks);
    this.pivot = { ...pivot, position };
    this.move();
  }

  listenToPointer() {
    const { canvas } = this;
    let drag = null;
    canvas.onpointerdown = event => {
      canvas.setPointerCapture(event.pointerId);
      drag = { x: event.clientX, y: event.clientY, pans: event.button !== 0 || event.shiftKey, moved: false };
    };
    canvas.onpointermove = ({ clientX: x, clientY: y }) => {
      if (!drag || (!drag.moved && Math.hypot(x - drag.x, y - drag.y) < CLICK_SLOP)) return;
      if (drag.pans) this.pan(x - drag.x, y - drag.y);
      else this.turn(x - drag.x, y - drag.y);
      Object.assign(drag, { x, y, moved: true });
    };
    canvas.onpointerup = ({ offsetX, offsetY }) => {
      if (drag && !drag.moved && !drag.pans) {
        this.pick = [offsetX / canvas.clientWidth, offsetY / canvas.clientHeight];
        Object.assign(this.part('.spot').style, { left: `${100 * this.pick[0]}%`, top: `${100 * this.pick[1]}%` });
        this.ask();
      }
      drag = null;
    };
    canvas.onpointercancel = () => (drag = null);
    // The notebook would select cells, open its menu or scroll.
    const own = event => {
      event.preventDefault();
      event.stopPropagation();
    };
    canvas.oncontextmenu = own;
    canvas.addEventListener(
      'wheel',
      event => {
        own(event);
        this.zoom(Math.exp(clamp(event.deltaY * (event.deltaMode ? 30 : 1), -200, 200) / 600));
      },
      { passive: false },
    );
    canvas.onkeydown = event => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key in KEYS) (event.shiftKey ? this.pan : this.turn).apply(this, KEYS[event.key]);
      else if ('+=-'.includes(event.key)) this.zoom(event.key === '-' ? 1.2 : 1 / 1.2);
      else return;
      own(event);
    };
  }

  listenToControls() {
    // The notebook would take these keys to move between cells.
    this.root.onkeydown = event => {
      const plain = !(event.shiftKey || event.ctrlKey || event.metaKey || event.altKey);
      if (plain && (event.key in KEYS || event.key === 'Enter') && event.target.matches('input, button')) {
        event.stopPropagation();
      }
    };
    this.part('.play').onclick = () => this.play(!this.playing);
    this.part('.step').onclick = () => {
      this.play(false);
      this.tick(1);
    };
    this.part('.follow').onclick = () => {
      this.pivot = null;
      this.move();
    };
    this.part('input').oninput = ({ target }) => {
      this.cut = target.value === target.max ? null : target.valueAsNumber;
      this.move();
    };
    for (const button of [this.part('.position'), this.part('.selector')]) {
      button.onclick = () => {
        getSelection().selectAllChildren(button);
        // Unlike `navigator.clipboard`, this also works on a server without HTTPS.
        this.part('.copied').textContent = document.execCommand('copy') ? 'Copied' : 'Press Ctrl+C to copy';
      };
    }
  }
}

export default () => {
  let first = null; // The window in the notebook, from whose camera a docked one starts.
  return {
    render({ model, el }) {
      const view = new ViewWindow(model, el.appendChild(document.createElement('div')));
      first ??= view;
      for (const key of ['yaw', 'pitch', 'pivot', 'cut']) view[key] = first[key];
      return () => view.close();
    },
  };
};
