package io.seawall.internal.reflect;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a last component that was added to one of Seawall's records after their stored format was
 * released. The codec and the schema hash leave it out, and it is decoded as null.
 *
 * <p>On an enum constant it keeps the schema hash as it was. Such a constant must not be encoded
 * where a released node may read it.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface NotStored {}
