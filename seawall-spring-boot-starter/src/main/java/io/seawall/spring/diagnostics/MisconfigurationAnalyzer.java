package io.seawall.spring.diagnostics;

import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Gives Boot the problem and the remedy separately. */
final class MisconfigurationAnalyzer extends AbstractFailureAnalyzer<MisconfigurationException> {
  @Override
  protected FailureAnalysis analyze(Throwable root, MisconfigurationException mistake) {
    return new FailureAnalysis(mistake.problem, mistake.remedy, mistake);
  }
}
