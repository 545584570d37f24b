package check;

/** Runs a storm from the command's plain jar, which must hold the lab to start its own Redis. */
public class Main {
  public static void main(String[] args) {
    io.seawall.cli.Main.main(new String[] {"drill", "--storm", "breakdown"});
  }
}
