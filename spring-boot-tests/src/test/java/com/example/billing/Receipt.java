package com.example.billing;

import java.io.Serializable;

/** A DTO from outside the application's packages, as another team's client library has them. */
public record Receipt(String number, long cents) implements Serializable {}
