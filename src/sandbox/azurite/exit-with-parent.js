// The launcher holds our standard input open. It closes however the launcher ends, kill -9 included.
process.stdin.on("end", () => process.exit(0)).resume();
