package dev.kiri.graph.classify;

import dev.kiri.contracts.text.Wording;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The words that the name rules know. A plural counts as its singular. */
final class PiiVocabulary {

  /** What a column can hold, as far as its type tells. */
  enum Holds {
    TEXT,
    NUMBER,
    TIME,
    TRUTH
  }

  /** Whose the value must be for a term to mean PII. */
  enum Whose {
    ANYONE,
    NOT_A_THING,
    A_PERSON
  }

  /** Words that name PII when a column's name ends with them. */
  record Term(List<String> words, String category, Whose whose, Set<Holds> holds) {}

  private static final Set<Holds> TEXT = Set.of(Holds.TEXT);
  private static final Set<Holds> DIGITS = Set.of(Holds.TEXT, Holds.NUMBER);
  private static final Set<Holds> DATE = Set.of(Holds.TEXT, Holds.NUMBER, Holds.TIME);

  /** The longest come first, so that {@code ip address} is tried before {@code address}. */
  static final List<Term> TERMS = Stream.of(
          terms(
              "email",
              Whose.ANYONE,
              TEXT,
              "email, e mail, email address, mail address, email addr"),
          terms("email", Whose.A_PERSON, TEXT, "mail"),
          terms(
              "phone",
              Whose.NOT_A_THING,
              DIGITS,
              "phone, telephone, tel, fax, msisdn, mobile number, mobile no, cell number, contact number, phone mobile, phone cell, phone e"),
          terms("phone", Whose.A_PERSON, TEXT, "mobile, cell"),
          terms(
              "name",
              Whose.ANYONE,
              TEXT,
              "first name, last name, middle name, given name, family name, maiden name, surname, forename, fname, lname, middle initial, name first, name last"),
          terms("name", Whose.NOT_A_THING, TEXT, "full name, nickname, name on card"),
          terms("name", Whose.A_PERSON, TEXT, "name, initials, salutation"),
          terms(
              "username",
              Whose.NOT_A_THING,
              TEXT,
              "username, user name, login, login name, login id, screen name"),
          // These are times, even where they are kept as text.
          terms("username", Whose.ANYONE, Set.of(), "last login, first login"),
          terms("address", Whose.NOT_A_THING, TEXT, "address, addr, street, street name"),
          terms(
              "address",
              Whose.NOT_A_THING,
              DIGITS,
              "postcode, post code, postal code, zip, zip code, house number"),
          terms("address", Whose.A_PERSON, TEXT, "city, town"),
          terms(
              "location",
              Whose.A_PERSON,
              DIGITS,
              "latitude, longitude, lat, lon, lng, location, geolocation, coordinates"),
          terms(
              "date_of_birth",
              Whose.ANYONE,
              DATE,
              "dob, birth date, birth dt, birthday, date of birth, birth year, year of birth, birth day, birth month, dob day, dob month, dob year, born, born on, born at"),
          terms(
              "national_id",
              Whose.ANYONE,
              DIGITS,
              "ssn, social security, national id, national insurance, national identifier, nino, itin, personnummer, aadhaar, cpf"),
          terms("national_id", Whose.NOT_A_THING, DIGITS, "tax id, taxpayer id, tax number"),
          terms("passport", Whose.ANYONE, DIGITS, "passport, passport id"),
          terms(
              "driver_license",
              Whose.ANYONE,
              DIGITS,
              "driver license, driver licence, driving license, driving licence"),
          terms("license_plate", Whose.ANYONE, TEXT, "license plate, licence plate, number plate"),
          terms(
              "credit_card",
              Whose.ANYONE,
              DIGITS,
              "credit card, debit card, card number, card no, card num, cc number, cc num, card pan, cvv, cvc, card last, card fingerprint, card expiry, card exp month, card exp year"),
          terms(
              "bank_account",
              Whose.ANYONE,
              DIGITS,
              "iban, iban code, bban, bank account, bank number, routing number, sort code"),
          terms(
              "ip_address", Whose.NOT_A_THING, DIGITS, "ip, ip address, ip addr, ipv, ipv address"),
          terms("device_id", Whose.ANYONE, DIGITS, "mac address, imei, imsi, idfa, advertising id"),
          terms(
              "credential",
              Whose.ANYONE,
              TEXT,
              "password, passwd, pwd, password salt, security answer"),
          terms(
              "demographic",
              Whose.NOT_A_THING,
              DIGITS,
              "gender, gender identity, pronoun, sex, ethnicity, religion, nationality, citizenship, marital status, sexual orientation, birth place, birth country, country of birth, place of birth"),
          terms("demographic", Whose.A_PERSON, DIGITS, "age, race"),
          terms("salary", Whose.NOT_A_THING, DIGITS, "salary, wage, pay rate"),
          terms("salary", Whose.A_PERSON, DIGITS, "income, bonus"),
          terms(
              "health",
              Whose.NOT_A_THING,
              DIGITS,
              "diagnosis, diagnosis code, blood type, medical record, mrn, nhs number"))
      .flatMap(List::stream)
      .sorted(Comparator.comparing(term -> -term.words().size()))
      .toList();

  /** People, and words that stand for one, as in {@code billing_city}. */
  static final Set<String> PEOPLE = words(
      "person people individual customer cust client user member subscriber contact lead prospect guest visitor buyer shopper employee emp staff assistant worker manager applicant candidate patient doctor student teacher author reviewer owner holder cardholder recipient sender passenger driver beneficiary payee payer spouse mother father guardian salesperson billing shipping delivery mailing home address");

  /** What has an address, a phone or a full name without being a person. */
  static final Set<String> THINGS = words(
      "company organization organisation org vendor supplier shipper carrier center centre plan price store shop branch office warehouse plant factory site facility airport hotel restaurant merchant product item brand category country region currency job server host node cluster gateway service web url wallet contract token memory file table schema repo repository database db");

  /** Words that change neither what a value is nor whose, as in {@code work_email_hash}. */
  static final Set<String> QUALIFIERS = words(
      "primary secondary alternate alt other main personal private work current previous old new preferred legal display annual monthly line number num no nbr value text txt str string raw clean cleaned lower normalized normalised hash hashed sha md encrypted masked last list json element dim stg src bronze silver gold v history snapshot profile detail info data master");

  /** Words that make a name a question or a sum, as in {@code has_email}. */
  static final Set<String> ASKING = words(
      "is has have was can should allow allowed send use show hide opt valid missing count cnt num n total sum avg average mean median min max pct percent distinct");

  /** What a run-together name is split into. */
  static final Set<String> ALL = Stream.of(
          TERMS.stream().flatMap(term -> term.words().stream()).toList(),
          PEOPLE,
          THINGS,
          QUALIFIERS,
          ASKING)
      .flatMap(Collection::stream)
      .collect(Collectors.toUnmodifiableSet());

  private PiiVocabulary() {}

  private static List<Term> terms(String category, Whose whose, Set<Holds> holds, String phrases) {
    return Stream.of(phrases.split(", "))
        .map(phrase -> new Term(Wording.of(phrase), category, whose, holds))
        .toList();
  }

  private static Set<String> words(String text) {
    return Set.copyOf(Wording.of(text));
  }
}
