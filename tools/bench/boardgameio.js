// The peer of tools.bench.latency: a chat room in boardgame.io, spoken to in the lines of `huddle pipe`.
//   node boardgameio.js serve            prints its port
//   node boardgameio.js PORT SEAT SEATS
const game = {
  name: "room",
  disableUndo: true,
  setup: () => ({ chat: [] }),
  turn: { activePlayers: { all: "talking" } },
  moves: {
    chat({ G, playerID }, text) {
      G.chat = G.chat.concat({ seat: playerID, text }).slice(-20);
    },
  },
};

async function serve() {
  const { Server, Origins } = require("boardgame.io/server");
  const server = Server({ games: [game], origins: [Origins.LOCALHOST] });
  await server.db.connect();
  // Not server.run, which listens on every interface.
  const listener = server.app.listen(0, "127.0.0.1", () => console.log(listener.address().port));
}

function play(port, seat, seats) {
  const { SocketIO } = require("boardgame.io/multiplayer");
  const client = require("boardgame.io/client").Client({
    game,
    debug: false,
    matchID: "room",
    playerID: seat,
    numPlayers: Number(seats),
    multiplayer: SocketIO({ server: `127.0.0.1:${port}`, socketOpts: { transports: ["websocket"] } }),
  });
  client.subscribe((state) => {
    if (state) console.log(JSON.stringify({ event: "room", chat: state.G.chat }));
  });
  client.start();
  const lines = require("readline").createInterface({ input: process.stdin });
  lines.on("line", (line) => client.moves.chat(JSON.parse(line).text));
  lines.on("close", process.exit);
}

process.argv[2] === "serve" ? serve() : play(...process.argv.slice(2));
