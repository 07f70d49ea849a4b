// The example course page's use of the message API.
/** @import { KafkaGroupsim } from "../scripts/embed.d.ts" */
(() => {
  /** @param {string} id */
  const element = (id) => /** @type {KafkaGroupsim} */ (document.getElementById(id));

  addEventListener("groupsim-chapter-finished", () => (element("finished").textContent = "You have finished this chapter."));
  addEventListener("groupsim-challenge-solved", () => (element("solved").textContent = "You have solved it."));

  element("crash").addEventListener("click", async () => {
    const simulator = element("inline");
    try {
      await simulator.send({ type: "seek", time_ms: 10_000 });
      await simulator.send({ type: "act", action: "crash c2" });
      await simulator.send({ type: "seek", time_ms: 70_000 });
      const answer = await simulator.send({ type: "facts" });
      if (answer.type === "facts") element("outcome").textContent = `c1 now holds ${answer.facts.consumers.c1.partitions}.`;
    } catch (error) {
      element("outcome").textContent = String(error);
    }
  });
})();
