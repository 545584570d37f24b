package io.seawall.conflicts;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.Seawall;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.asm.ClassReader;
import org.springframework.asm.ClassVisitor;
import org.springframework.asm.Handle;
import org.springframework.asm.MethodVisitor;
import org.springframework.asm.SpringAsmInfo;
import org.springframework.asm.Type;

/**
 * Core is compiled against newer libraries than the oldest Boot brings. The JVM would find a
 * missing member only when its line first runs, which for some lines is during a failover.
 */
class LinkageTest {
  private final Set<String> missing = new TreeSet<>();
  private final Set<String> owners = new TreeSet<>();

  @Test
  void everyMemberThatCoreUsesExists() throws Exception {
    Jars.filesBeside(Seawall.class)
        .forEach(
            (name, bytes) -> {
              if (name.matches("io/seawall/(?!internal/shaded/).*\\.class")) {
                new ClassReader(bytes).accept(new Methods(), ClassReader.SKIP_DEBUG);
              }
            });

    // Core catches the LinkageError of its one call that needs Lettuce 7.
    assertThat(missing)
        .filteredOn(member -> !member.contains("MaintNotificationsConfig"))
        .isEmpty();
    assertThat(owners)
        .contains("io/lettuce/core/RedisClient", "com/github/benmanes/caffeine/cache/Caffeine");
  }

  private void check(String owner, String name, String descriptor) {
    if (owner.startsWith("java/") || owner.startsWith("[")) {
      return;
    }
    owners.add(owner);
    try {
      Class<?> type = Class.forName(owner.replace('/', '.'), false, getClass().getClassLoader());
      Stream<String> members = name.equals("<init>") ? constructors(type) : members(type);
      if (members.noneMatch((name + descriptor)::equals)) {
        missing.add(owner + "." + name + descriptor);
      }
    } catch (ClassNotFoundException | LinkageError e) {
      missing.add(owner + ": " + e);
    }
  }

  private static Stream<String> constructors(Class<?> type) {
    return Arrays.stream(type.getDeclaredConstructors())
        .map(constructor -> "<init>" + Type.getConstructorDescriptor(constructor));
  }

  private static Stream<String> members(Class<?> type) {
    Class<?> parent = type.isInterface() ? Object.class : type.getSuperclass();
    return Stream.of(
            Arrays.stream(type.getDeclaredMethods())
                .map(method -> method.getName() + Type.getMethodDescriptor(method)),
            Arrays.stream(type.getDeclaredFields())
                .map(field -> field.getName() + Type.getDescriptor(field.getType())),
            Stream.concat(Stream.ofNullable(parent), Arrays.stream(type.getInterfaces()))
                .flatMap(LinkageTest::members))
        .flatMap(some -> some);
  }

  private final class Methods extends ClassVisitor {
    Methods() {
      super(SpringAsmInfo.ASM_VERSION);
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      return new Uses();
    }
  }

  private final class Uses extends MethodVisitor {
    Uses() {
      super(SpringAsmInfo.ASM_VERSION);
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
      check(owner, name, descriptor);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      check(owner, name, descriptor);
    }

    @Override
    public void visitInvokeDynamicInsn(
        String name, String descriptor, Handle bootstrap, Object... arguments) {
      for (Object argument : arguments) {
        if (argument instanceof Handle reference) {
          check(reference.getOwner(), reference.getName(), reference.getDesc());
        }
      }
    }
  }
}
