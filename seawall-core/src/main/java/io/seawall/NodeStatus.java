package io.seawall;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node's health, right now.
 *
 * @param redis whether Redis is in use
 * @param lastRedisTrouble the most recent failure of a connection, which may be long past
 * @param subscribed whether Redis wakes this node when another writes; if not, it polls faster
 * @param logLag the time since this node was last sure to know of every other node's writes
 * @param unsentWrites about how many writes Redis or the other nodes have not received yet
 * @param nodes how many nodes share the namespace, as last counted
 * @param waitingCallers callers that wait for another's load or for a permit
 * @param sources the guard of each source
 * @param failovers how often this node has found another Redis process in a primary's place
 * @param redisMemoryUsed the bytes in use on the primary that is nearest to its limit
 * @param redisMemoryLimit its {@code maxmemory}, or else its machine's memory; zero while unknown
 * @param redisLatency a recent round trip to the slowest primary; zero while unknown
 */
public record NodeStatus(
    RedisState redis,
    @Nullable String lastRedisTrouble,
    boolean subscribed,
    Duration logLag,
    int unsentWrites,
    int nodes,
    int waitingCallers,
    List<SourceStatus> sources,
    long failovers,
    long redisMemoryUsed,
    long redisMemoryLimit,
    Duration redisLatency) {

  /** Whether Redis is in use. */
  public enum RedisState {
    /** The node runs in one process. */
    NOT_CONFIGURED,
    /** Every primary is in use. */
    UP,
    /** Some primaries of a cluster are in use. */
    PARTLY_DOWN,
    /** No primary is in use. */
    DOWN
  }
}
