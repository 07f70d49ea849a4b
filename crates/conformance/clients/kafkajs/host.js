// One process of a KafkaJS consumer, as told by tab-separated lines on standard input.
import console from "node:console";
import { createRequire } from "node:module";
import process from "node:process";
import { createInterface } from "node:readline";
import { Application, say } from "./application.js";

// Standard output is for reports, and KafkaJS logs to the console.
console.info = console.log = console.error;

say("client", "kafkajs", createRequire(import.meta.url)("kafkajs/package.json").version);
say("ready");

/** @type {Application | undefined} */
let application;
for await (const line of createInterface({ input: process.stdin })) {
  const [command, ...words] = line.split("\t");
  if (command === "start") {
    application = new Application(words);
    application.supervise().catch((failure) => say("broken", failure));
  } else if (command === "close") {
    application?.close();
  } else {
    application?.stall(command === "stall");
  }
}
// Input ends when the recorder does, however it ends.
process.exit(0);
