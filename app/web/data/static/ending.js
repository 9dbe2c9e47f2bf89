// Deleting the conversations that a guest has ended. They leave the browser at once, even offline,
// so that its next user finds none. Only their ids are kept, until the server has deleted them.
import { Api } from "./api.js";
import { endVisit, keepList, keptList } from "./kept.js";

const PATIENCE_MS = 2000;
const undeleted = () => keptList("local", "ended");

export const awaitsDeletion = () => undeleted().length > 0;

export function endThreads(ids) {
  keepList("local", "ended", [...undeleted(), ...ids]);
  endVisit();
}

async function deleteThread(id) {
  const isGone = await new Api("").call("DELETE", `threads/${id}`).then(() => true, ({ status }) => status === 404);
  if (isGone) keepList("local", "ended", undeleted().filter((one) => one !== id));
}

// Asks the server to delete them, and waits a short while for its answers.
export function deleteEnded() {
  const deletions = Promise.all(undeleted().map(deleteThread));
  return Promise.race([deletions, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
}
