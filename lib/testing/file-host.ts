import send from "send";
import { serveOnLoopback } from "./loopback-server.ts";

/** A plain file host with the folder under /a/b/, which knows nothing of tomscope. */
export async function hostFolder(folder: string) {
  const asked: string[] = [];
  const { url } = await serveOnLoopback((request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    if (!pathname.startsWith("/a/b/")) return response.writeHead(404).end();
    const file = pathname.slice("/a/b/".length);
    asked.push(file || "index.html");
    send(request, `/${file}`, { root: folder }).pipe(response);
  });
  return { url: `${url}/a/b/`, asked };
}
