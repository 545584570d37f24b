package io.seawall;

import java.util.List;

/**
 * How the bans and the allow list bear on one caller or range.
 *
 * @param target the caller or range that the text stands for, as {@link Ban#target} has it
 * @param named whether it is a name, and no address or range
 * @param allowed whether the allow list holds all of it, so that no ban refuses it
 * @param bans those in force on it and on ranges that hold it, the narrowest first
 */
public record CallerStatus(String target, boolean named, boolean allowed, List<Ban> bans) {}
