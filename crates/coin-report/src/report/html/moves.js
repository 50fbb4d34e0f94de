// Steps through a ring's moves. The cards of its picture show what the seats then hold.

function enliveMoves(section) {
  const list = section.querySelector("ol");
  const [stepper] = controls("move-controls");
  const [back, next, slider, status] = stepper.children;
  const cards = [...section.closest(".view").querySelectorAll(".front [data-card]")].map((card) => {
    const number = card.lastElementChild;
    return { card, number, seat: card.dataset.card, whole: number.textContent.trim() };
  });
  const moves = [...list.children].map((item) => item.dataset.move.split(" "));
  slider.max = moves.length;

  function show(made) {
    slider.value = made;
    made = slider.valueAsNumber;
    const held = new Map(moves.slice(0, made).flatMap(([from, to, left, reached]) => [[from, left], [to, reached]]));
    const [from, to] = moves[made - 1] ?? [];
    for (const { card, number, seat, whole } of cards) {
      number.textContent = made ? held.get(seat) ?? whole.split(" ")[0] : whole;
      card.classList.toggle("resting", made > 0 && seat !== from && seat !== to);
    }
    status.textContent = made ? `${made} of ${moves.length}: ${list.children[made - 1].textContent}` : `None of ${moves.length} made yet.`;
    [back.ariaDisabled, next.ariaDisabled] = [made === 0, made === moves.length];
  }

  slider.addEventListener("input", () => show(slider.valueAsNumber));
  [back, next].forEach((button) => button.addEventListener("click", () => show(slider.valueAsNumber + Number(button.dataset.by))));
  addEventListener("beforeprint", () => show(0));
  list.before(stepper);
  show(0);
}

