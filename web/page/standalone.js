// The script of the file that `web/build` writes. Workers take the place of the server, and the
// first thing that they are asked for is the page itself.

{
  /** The whole of a worker. It answers each request through the port that comes with it. */
  const work = () => {
    /** @type {{memory: WebAssembly.Memory, answer: (length: number) => void}} */
    let library;
    /** @type {Uint8Array} */
    let request;
    /** @type {MessagePort} */
    let port;
    /** @type {(at: number, length: number) => Uint8Array<ArrayBuffer>} */
    const bytes = (at, length) => new Uint8Array(library.memory.buffer, at >>> 0, length);
    /** @type {Record<string, (first: number, second: number) => unknown>} */
    const host = {
      begin_reply: (status) => port.postMessage(status),
      milliseconds: () => performance.now(),
      read_request: (at, length) => bytes(at, length).set(request),
      write_reply: (at, length) => port.postMessage(bytes(at, length).slice()),
      fill_at_random: (at, length) => crypto.getRandomValues(bytes(at, length)),
    };
    onmessage = ({ data, ports }) => {
      [request, port] = [new TextEncoder().encode(data.request), ports[0]];
      try {
        library ??= /** @type {any} */ (
          new WebAssembly.Instance(new WebAssembly.Module(data.code), { host }).exports
        );
        library.answer(request.length);
        port.postMessage(null);
      } catch (error) {
        port.postMessage(String(error));
      }
    };
  };

  const text = atob(document.getElementById("library")?.textContent ?? "");
  const packed = new Blob([new Uint8Array(text.length).map((_, index) => text.charCodeAt(index))]);
  /** @type {ArrayBuffer} */
  let code;
  const script = URL.createObjectURL(new Blob([`(${work})()`], { type: "text/javascript" }));
  /** @type {Worker | undefined} It holds the games. */
  let board;

  // A request that can be cancelled has a worker to itself, which cancelling ends.
  window.fetch = (path, { method = "GET", body = "", signal } = {}) =>
    new Promise((resolve, reject) => {
      const isNew = signal || !board;
      const worker = signal ? new Worker(script) : (board ??= new Worker(script));
      const { port1, port2 } = new MessageChannel();
      const stream = new ReadableStream({
        start(reply) {
          /** @param {unknown} [error] */
          const end = (error) => {
            if (error) reject(error);
            if (error) reply.error(error);
            else reply.close();
            port1.close();
            if (signal) worker.terminate();
          };
          signal?.addEventListener("abort", () => end(signal.reason));
          port1.onmessage = ({ data }) => {
            if (typeof data === "number") resolve(new Response(stream, { status: data }));
            else if (data instanceof Uint8Array) reply.enqueue(data);
            else end(data && new Error(data));
          };
        },
      });
      worker.postMessage({ request: `${method} /${path} ${body}`, code: isNew && code }, [port2]);
    });

  void (async () => {
    const unpacked = packed.stream().pipeThrough(new DecompressionStream("gzip"));
    code = await new Response(unpacked).arrayBuffer();
    document.write(await (await fetch("whole.html")).text());
    document.close();
  })();
}
