// Loads a library that opens the driver, beside a child process of Node's own.
const child = require("child_process").spawn("sh", ["-c", "sleep 0.2; exit 7"]);
child.on("exit", (status) => console.log(`child=${status}`));
try {
  process.dlopen({ exports: {} }, process.argv[2]);
} catch (error) {
  if (!error.message.includes("did not self-register")) throw error;
}
