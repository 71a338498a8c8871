// The type of a request's answer, looked up by its method and path in the generated API types.

import type { paths } from "#api";

/** Whether a path fits a route, part by part. A part such as `{id}` takes anything. */
type Fits<Path, Route> = Route extends `${infer Part}/${infer Rest}`
  ? Path extends `${Pattern<Part>}/${infer Tail}`
    ? Fits<Tail, Rest>
    : false
  : Path extends `${string}/${string}`
    ? false
    : Path extends Pattern<Route>
      ? true
      : false;
type Pattern<Part> = Part extends `{${string}}` ? string : Part & string;
type NoQuery<Path> = Path extends `${infer Bare}?${string}` ? Bare : Path;
type RouteOf<Path> = { [R in keyof paths]: Fits<Path, R> extends true ? R : never }[keyof paths];
type Json<Reply> = Reply extends { content: { "application/json": infer Body } } ? Body : null;
type Success<Operation> = Operation extends { responses: infer Replies }
  ? Json<Replies[keyof Replies & (200 | 201 | 204)]>
  : never;
type Found<Method, Route extends keyof paths> = Success<paths[Route][Method & keyof paths[Route]]>;

/** `unknown` if the API has no such route, so that nothing can be read from it. */
export type Answer<Method extends string, Path extends string> =
  Found<Lowercase<Method>, RouteOf<NoQuery<Path>>> extends infer Body
    ? [Body] extends [never]
      ? unknown
      : Body
    : never;
