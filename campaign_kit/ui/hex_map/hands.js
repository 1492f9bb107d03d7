// What a drag does in place of panning. A hand `takes` a press or leaves it, is moved, and is lifted.

function paintingHand(board, model) {
  const stroke = new Set();

  function under(x, y) {
    if (!board.regular) return board.at(x, y);
    // Corners do not count, so that a stroke along a row of hexes does not spill into the next.
    const found = board.nearest(x, y);
    return found && found.away <= (stroke.size ? 40 : 50) ? found.place : null;
  }

  return {
    takes: () => true,
    move(x, y) {
      const place = under(x, y);
      if (!place || stroke.has(place.name)) return;
      stroke.add(place.name);
      board.mark("stroke", [...stroke]);
    },
    lift(finished) {
      if (finished && stroke.size) model.send_msg({ kind: "paint", hexes: [...stroke] });
      stroke.clear();
      board.mark("stroke", []);
    },
  };
}

// By the name of the tool.
function editingHands(board, model) {
  let points = [];

  function add(x, y) {
    const point = [Math.round(x), Math.round(y)];
    if (String(point) !== String(points.at(-1))) points.push(point);
  }

  function lift(kind, finished) {
    if (finished && points.length) model.send_msg({ kind: points.length > 1 ? kind : "points", points });
    points = [];
    board.trail(points);
    board.mark("stroke", []);
  }

  return {
    draw: {
      takes: () => true,
      move(x, y) {
        add(x, y);
        board.trail(points);
      },
      lift: (finished) => lift("points", finished),
    },
    drag: {
      takes: (x, y) => board.at(x, y),
      move(x, y) {
        points.splice(1);
        add(x, y);
        board.trail(points);
        board.mark("stroke", points.map((point) => board.at(...point)?.name));
      },
      lift: (finished) => lift("drag", finished),
    },
  };
}
