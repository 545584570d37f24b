package io.seawall;

/**
 * How far a warm-up has come on this node.
 *
 * @param done keys that were loaded or stored, or needed neither
 * @param failed keys that could not be loaded, or not be stored while Redis was down
 * @param finished whether this is the last report
 */
public record WarmUpProgress(long done, long failed, boolean finished) {}
