package io.seawall.console;

import io.seawall.Ban;
import io.seawall.CallerStatus;
import io.seawall.Callers;
import io.seawall.Seawall;
import io.seawall.console.Outcomes.Outcome;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The actions on callers. */
record BanActions(Seawall seawall, Outcomes outcomes) {
  Outcome ban(Arguments given) {
    given.allowOnly("target", "seconds");
    Callers callers = seawall.callers();
    String text = given.text("target");
    CallerStatus before = callers.status(text);
    if (given.has("seconds")) {
      callers.ban(text, given.seconds());
    } else {
      callers.ban(text);
    }
    CallerStatus target = callers.status(text);
    String time = given.has("seconds") ? "for " + Words.of(given.seconds()) : "until it is lifted";
    String done =
        "Banned %s %s%s."
            .formatted(
                describe(target),
                time,
                hasBanOf(before, before) ? ", in place of its earlier ban" : "");
    if (target.allowed()) {
      return outcomes.done(
          done, done + " But it is on the allow list, so nobody is refused.", true);
    } else if (isRefusedBy(target, given.sender())) {
      String own = " That holds your own address, %s. You can still lift it here.";
      return outcomes.done(done, done + own.formatted(given.sender()), true);
    }
    return outcomes.done(done, done, false);
  }

  Outcome unban(Arguments given) {
    given.allowOnly("target");
    Callers callers = seawall.callers();
    String text = given.text("target");
    CallerStatus before = callers.status(text);
    callers.unban(text);
    List<Ban> left = before.allowed() ? List.of() : callers.status(text).bans();
    String still =
        left.isEmpty() ? "" : " It is still refused by the ban of " + left.get(0).target() + ".";
    if (!hasBanOf(before, before)) {
      return new Outcome(
          "There was no ban of exactly %s.%s".formatted(describe(before), still), true);
    }
    String done = "Lifted the ban of %s.".formatted(describe(before));
    return outcomes.done(done, done + still, !left.isEmpty());
  }

  private boolean isRefusedBy(CallerStatus target, @Nullable String address) {
    if (address == null || address.isBlank()) {
      return false;
    }
    CallerStatus sender = seawall.callers().status(address);
    return !sender.allowed() && hasBanOf(sender, target);
  }

  private static boolean hasBanOf(CallerStatus caller, CallerStatus target) {
    return caller.bans().stream().anyMatch(ban -> ban.target().equals(target.target()));
  }

  private static String describe(CallerStatus status) {
    return status.named() ? "the caller named \"" + status.target() + "\"" : status.target();
  }
}
