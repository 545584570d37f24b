package io.seawall.internal.source;

/** What one cache's loads usually cost, as a logarithm. It belongs to one {@link AdaptiveLimit}. */
final class CacheCost {
  double cost = Double.NaN;
  double sum;
  int count;
}
