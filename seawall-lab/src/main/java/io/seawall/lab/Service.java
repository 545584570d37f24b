package io.seawall.lab;

import static io.seawall.lab.Restriction.ALWAYS_REPLICATES;
import static io.seawall.lab.Restriction.CHECKS_SCRIPT_TEXT;
import static io.seawall.lab.Restriction.NO_INFO_IN_SCRIPTS;
import static io.seawall.lab.Restriction.NO_SUBSCRIBE;
import static io.seawall.lab.Restriction.NO_TIME_IN_SCRIPTS;
import static io.seawall.lab.Restriction.NUMBERS_AS_TEXT;
import static io.seawall.lab.Restriction.ONE_SLOT_SCRIPTS;
import static io.seawall.lab.Restriction.POSES_AS_CLUSTER;
import static io.seawall.lab.Restriction.POSES_AS_SENTINEL;
import static io.seawall.lab.Restriction.READS_FROM_REPLICAS;
import static io.seawall.lab.Restriction.SHARDED;

import java.util.List;

/** Imitations of proxies and managed services. None of the real ones is involved. */
public enum Service {
  CODIS(SHARDED, READS_FROM_REPLICAS, NO_SUBSCRIBE),
  /** Also Redis Cloud and Azure Managed Redis. */
  ENTERPRISE(SHARDED, ONE_SLOT_SCRIPTS, NO_INFO_IN_SCRIPTS),
  /** ElastiCache Serverless. */
  SERVERLESS(SHARDED, ONE_SLOT_SCRIPTS, NO_TIME_IN_SCRIPTS, ALWAYS_REPLICATES, POSES_AS_CLUSTER),
  TAIR(SHARDED, ONE_SLOT_SCRIPTS, READS_FROM_REPLICAS, CHECKS_SCRIPT_TEXT, POSES_AS_SENTINEL),
  DRAGONFLY(NUMBERS_AS_TEXT, ALWAYS_REPLICATES);

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<Restriction> restrictions;

  Service(Restriction... restrictions) {
    this.restrictions = List.of(restrictions);
  }

  public RestrictedEndpoint start() {
    return RestrictedEndpoint.start(restrictions.toArray(Restriction[]::new));
  }
}
