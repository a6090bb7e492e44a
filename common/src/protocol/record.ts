import * as v from 'valibot';

/** What a running pi publishes so that clients can find it. */
export const InstanceRecord = v.object({
  /** Unique to one pi process; also the file's name. */
  id: v.string(),
  protocol: v.number(),
  version: v.string(),
  piVersion: v.optional(v.string()),
  /** What does not work with this version of pi, in words for the user. */
  lost: v.optional(v.array(v.string())),
  port: v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(65_535)),
  token: v.string(),
  proof: v.string(),
  pid: v.pipe(v.number(), v.integer(), v.minValue(1)),
  /** Where `pid` and `port` have a meaning. A home folder can be shared between hosts and containers. */
  machine: v.string(),
  /** With symbolic links resolved. */
  cwd: v.string(),
  sessionId: v.string(),
  sessionName: v.optional(v.string()),
  /** A copied file has the same id, so this is what tells which one pi writes to. */
  sessionFile: v.optional(v.string()),
  /** Present while this pi serves an inject socket. `file` is its device and inode, since a path can be taken over. */
  injectSocket: v.optional(
    v.object({
      path: v.string(),
      file: v.string(),
      /** Only for the default socket: pi's folder when it took it, and whether the user gave it to this pi. */
      takenIn: v.optional(v.string()),
      wasGiven: v.optional(v.boolean()),
    }),
  ),
});
export type InstanceRecord = v.InferOutput<typeof InstanceRecord>;
