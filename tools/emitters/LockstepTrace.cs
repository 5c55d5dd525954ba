// Writes a Lockstep trace: one line of JSON for each tick of a game. This file is the whole
// library, so copying it into a project is enough.
//
//   var trace = new LockstepTrace("run.jsonl", "skirmish", 20);
//   ...
//   trace.BeginTick(tick);
//   trace.BeginList("units");
//   trace.BeginEntity(unit.Id);
//   trace.Float("x", unit.X);
//   trace.End();
//   trace.End();
//   trace.EndTick();
//   ...
//   return trace.Close() ? 0 : 1;
//
// The first misuse or failed write is printed to stderr, kept in Error, and stops the trace: later
// calls do nothing, and none throws. One thread at a time may use a trace.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Text;

public sealed class LockstepTrace : IDisposable {
  const int MaxDepth = 64;

  /// <summary>A tick, object, list or event that has begun and not ended.</summary>
  struct Scope {
    public bool IsList;
    public bool InEvent;
    public int FirstName;  // the index in `names` of its own fields
  }

  readonly StringBuilder line = new StringBuilder();
  readonly StringBuilder events = new StringBuilder();
  readonly List<KeyValuePair<string, double>> counters =
      new List<KeyValuePair<string, double>>();
  readonly List<string> names = new List<string>();
  readonly List<Scope> scopes = new List<Scope>();
  readonly RealWriter reals = new RealWriter();
  Stream stream;
  string place = "";

  /// <summary>The first failure, or null.</summary>
  public string Error { get; private set; }

  /// <summary>Starts a trace in a file, which it replaces, or on stdout if the path is null or "-".
  /// The rate is in ticks a second.</summary>
  public LockstepTrace(string path, string game, double rate) {
    if (game == null || !(rate > 0) || double.IsInfinity(rate)) {
      Fail("a trace needs a game's name and a rate above 0");
      return;
    }
    try {
      stream = path == null || path == "-"
          ? Console.OpenStandardOutput()
          : new FileStream(path, FileMode.Create, FileAccess.Write, FileShare.ReadWrite, 1);
    } catch (Exception error) {
      Fail("cannot open the file (" + error.Message + "): " + path);
      return;
    }
    PutString(line.Append("{\"lockstep\":1,\"game\":"), game);
    reals.Put(line.Append(",\"rate\":"), rate);
    FinishLine();
  }

  /// <summary>Releases the trace. Returns false if anything has failed.</summary>
  public bool Close() {
    if (stream != null) {
      Require(scopes.Count == 0, "the trace is closed before the end of a tick or an event");
      try {
        stream.Dispose();
      } catch (Exception error) {
        Fail("cannot write: " + error.Message);
      }
      stream = null;
    }
    return Error == null;
  }

  public void Dispose() { Close(); }

  public void BeginTick(long tick) {
    if (Require(scopes.Count == 0, "a tick begins before the end of a tick or an event")) {
      place = "tick " + Digits(tick) + ": ";
      Push(false, false);
      Int("tick", tick);
      names.Add("events");
      names.Add("counters");
    }
  }

  /// <summary>Writes and flushes the tick's line. Returns false if anything has failed.</summary>
  public bool EndTick() {
    if (Require(scopes.Count > 0, "the tick ends, but none has begun") &&
        Require(DirectlyInTick, "the tick ends, but an object, list or event is open")) {
      if (events.Length > 0) {
        line.Append(",\"events\":[").Append(events.ToString()).Append(']');
      }
      JoinCounters();
      FinishLine();
      place = "after " + place;
      events.Length = 0;
      counters.Clear();
      names.Clear();
      scopes.Clear();
    }
    return Error == null;
  }

  // A value has a name, except directly in a list, where the name must be null.

  public void Int(string name, long value) {
    if (Field(name)) {
      Buffer.Append(Digits(value));
    }
  }

  public void UInt(string name, ulong value) {
    if (Field(name)) {
      Buffer.Append(value.ToString(CultureInfo.InvariantCulture));
    }
  }

  public void Float(string name, float value) {
    if (Field(name)) {
      reals.Put(Buffer, value);
    }
  }

  public void Double(string name, double value) {
    if (Field(name)) {
      reals.Put(Buffer, value);
    }
  }

  public void Bool(string name, bool value) {
    if (Field(name)) {
      Buffer.Append(value ? "true" : "false");
    }
  }

  /// <summary>The text may be null. Half of a surrogate pair becomes U+FFFD.</summary>
  public void Text(string name, string text) {
    if (Field(name)) {
      PutString(Buffer, text);
    }
  }

  /// <summary>Writes the 64-bit FNV-1a hash of a block.</summary>
  public void Hash(string name, byte[] bytes) {
    if (Require(bytes != null, "the block to hash is null: ", name) && Field(name)) {
      ulong hash = 0xCBF29CE484222325;
      foreach (byte each in bytes) {
        hash = unchecked((hash ^ each) * 0x100000001B3);
      }
      PutString(Buffer, hash.ToString("x16", CultureInfo.InvariantCulture));
    }
  }

  // Each of these five is closed by End.

  public void BeginObject(string name) {
    if (Field(name)) {
      Push(false, InEvent);
    }
  }

  public void BeginList(string name) {
    if (Field(name)) {
      Push(true, InEvent);
    }
  }

  /// <summary>Begins an object with the field `id`, in a list.</summary>
  public void BeginEntity(ulong id) {
    BeginObject(null);
    UInt("id", id);
  }

  /// <summary>Begins the object that holds the tick's input, directly in the tick.</summary>
  public void BeginInput() {
    Require(DirectlyInTick, "the input is not directly in a tick");
    BeginObject("input");
  }

  /// <summary>Begins an event, anywhere but in another. Between ticks, it belongs to the next one.
  /// </summary>
  public void BeginEvent(string type) {
    if (Require(type != null, "an event has no type") &&
        Require(!InEvent, "an event begins in another: ", type)) {
      events.Append(events.Length > 0 ? "," : "");
      Push(false, true);
      Text("type", type);
    }
  }

  public void End() {
    if (Require(scopes.Count > 0 && !DirectlyInTick, "there is no object, list or event to end")) {
      Buffer.Append(Innermost.IsList ? ']' : '}');
      names.RemoveRange(Innermost.FirstName, names.Count - Innermost.FirstName);
      scopes.RemoveAt(scopes.Count - 1);
    }
  }

  /// <summary>Sets a counter's total, anywhere. Between ticks, it belongs to the next one.
  /// </summary>
  public void Counter(string name, double total) {
    if (Require(name != null, "a counter has no name")) {
      counters.RemoveAll(each => each.Key == name);
      counters.Add(new KeyValuePair<string, double>(name, total));
    }
  }

  Scope Innermost { get { return scopes[scopes.Count - 1]; } }
  bool InEvent { get { return scopes.Count > 0 && Innermost.InEvent; } }
  bool DirectlyInTick { get { return scopes.Count == 1 && !InEvent; } }
  StringBuilder Buffer { get { return InEvent ? events : line; } }

  void Output(string text) {
    try {
      byte[] bytes = Encoding.UTF8.GetBytes(text);
      stream.Write(bytes, 0, bytes.Length);
      stream.Flush();
    } catch (Exception error) {
      Fail("cannot write: " + error.Message);
    }
  }

  void FinishLine() {
    Output(line.Append("}\n").ToString());
    line.Length = 0;
  }

  void Fail(string what) {
    if (Error == null) {
      Error = place + what;
      try {
        Console.Error.WriteLine("lockstep trace: " + Error);
      } catch (IOException) {
        // The failure is still in Error.
      }
    }
  }

  /// <summary>Returns whether the trace goes on. A misuse ends it with a line that has no tick.
  /// Lockstep refuses such a line, so the ticks before it cannot pass for a whole run.</summary>
  bool Require(bool holds, string otherwise, string detail = "") {
    if (stream == null || Error != null) {
      return false;
    }
    if (!holds) {
      Fail(otherwise + (detail ?? "(no name)"));
      Output("{\"error\":\"the trace stopped early; see the game's stderr\"}\n");
    }
    return holds;
  }

  void Push(bool isList, bool inEvent) {
    if (Require(scopes.Count < MaxDepth, "the nesting is too deep; is an end missing?")) {
      scopes.Add(new Scope { IsList = isList, InEvent = inEvent, FirstName = names.Count });
      Buffer.Append(isList ? '[' : '{');
    }
  }

  bool Allows(string name) {
    if (!Require(scopes.Count > 0, "a value is outside any tick: ", name)) {
      return false;
    }
    if (Innermost.IsList) {
      return Require(name == null, "a value in a list has a name: ", name);
    }
    return Require(name != null, "an entity, or a value with no name, is outside a list") &&
           Require(names.IndexOf(name, Innermost.FirstName) < 0,
                   "this name is repeated or reserved: ", name);
  }

  /// <summary>Writes what comes before a value. Returns whether the value is wanted.</summary>
  bool Field(string name) {
    if (!Allows(name)) {
      return false;
    }
    char last = Buffer[Buffer.Length - 1];
    Buffer.Append(last == '{' || last == '[' ? "" : ",");
    if (name != null) {
      names.Add(name);
      PutString(Buffer, name).Append(':');
    }
    return true;
  }

  void JoinCounters() {
    for (int each = 0; each < counters.Count; ++each) {
      line.Append(each == 0 ? ",\"counters\":{" : ",");
      PutString(line, counters[each].Key).Append(':');
      double total = counters[each].Value;
      if (Math.Abs(total) <= 1e15 && total == Math.Floor(total)) {
        line.Append(Digits((long)total));
      } else {
        reals.Put(line, total);
      }
    }
    line.Append(counters.Count > 0 ? "}" : "");
  }

  static string Digits(long value) { return value.ToString(CultureInfo.InvariantCulture); }

  /// <summary>Encoding.UTF8 later replaces any half of a surrogate pair.</summary>
  static StringBuilder PutString(StringBuilder output, string text) {
    if (text == null) {
      return output.Append("null");
    }
    output.Append('"');
    foreach (char each in text) {
      if (each < ' ') {
        output.Append("\\u").Append(((int)each).ToString("x4", CultureInfo.InvariantCulture));
      } else {
        output.Append(each == '"' || each == '\\' ? "\\" : "").Append(each);
      }
    }
    return output.Append('"');
  }

  /// <summary>Writes the shortest decimal that reads back as the same number. The format "R" does
  /// not: its digits depend on the runtime.</summary>
  sealed class RealWriter {
    const long Limb = 1000000000;

    readonly List<long> limbs = new List<long>();  // an integer in base 10^9, lowest limb first
    readonly float[] single = new float[1];
    readonly uint[] singleBits = new uint[1];

    public void Put(StringBuilder output, float value) {
      single[0] = value;
      System.Buffer.BlockCopy(single, 0, singleBits, 0, 4);
      PutBits(output, singleBits[0], 8, 23);
    }

    public void Put(StringBuilder output, double value) {
      PutBits(output, BitConverter.DoubleToInt64Bits(value), 11, 52);
    }

    /// <summary>Writes the IEEE 754 number whose fields have these widths.</summary>
    void PutBits(StringBuilder output, long bits, int exponentBits, int fractionBits) {
      long implicitOne = 1L << fractionBits;
      long fraction = bits & (implicitOne - 1);
      int maxBiased = (1 << exponentBits) - 1;
      int biased = (int)((bits >> fractionBits) & maxBiased);
      string sign = bits >> (exponentBits + fractionBits) != 0 ? "-" : "";
      if (biased == maxBiased) {
        PutString(output, fraction != 0 ? "nan" : sign + "inf");
      } else if (biased == 0 && fraction == 0) {
        output.Append(sign).Append("0.0");
      } else {
        PutShortest(output.Append(sign), biased > 0 ? implicitOne + fraction : fraction,
                    Math.Max(biased, 1) - maxBiased / 2 - fractionBits,
                    biased > 1 && fraction == 0);
      }
    }

    /// <summary>The decimal lies between the midpoints to the two neighbouring floats, of which 18
    /// digits are enough. A midpoint itself reads back as the even mantissa. Below a power of two,
    /// the neighbour is half as far away.</summary>
    void PutShortest(StringBuilder output, long mantissa, int exponent, bool isPowerOfTwo) {
      bool isEven = mantissa % 2 == 0;
      bool isExact;
      exponent -= 2;
      Expand(4 * mantissa + 2, exponent);
      int dropped = Math.Max(9 * (limbs.Count - 1) + Digits(limbs[limbs.Count - 1]).Length - 18, 0);
      long high = Truncate(dropped, out isExact) - (isExact && !isEven ? 1 : 0);
      Expand(4 * mantissa - (isPowerOfTwo ? 1 : 2), exponent);
      long low = Truncate(dropped, out isExact) + (isExact && isEven ? 0 : 1);
      Expand(4 * mantissa, exponent);
      long value = Truncate(dropped, out isExact);
      long unit = 1;
      for (; high / 10 >= (low + 9) / 10; unit *= 10, ++dropped) {
        high /= 10;
        low = (low + 9) / 10;
      }
      long digits = Math.Min(Math.Max(Rounded(value, unit, isExact), low), high);
      PutDecimal(output, Digits(digits), dropped + Math.Min(exponent, 0));
    }

    /// <summary>Divides to the nearest, and a tie to even. Unless it is exact, the true value is a
    /// fraction more.</summary>
    static long Rounded(long value, long unit, bool isExact) {
      long twiceRest = 2 * (value % unit);
      bool isTieUp = twiceRest == unit && (!isExact || value / unit % 2 == 1);
      return value / unit + (twiceRest > unit || isTieUp ? 1 : 0);
    }

    void PushLimbs(long value) {
      for (; value > 0; value /= Limb) {
        limbs.Add(value % Limb);
      }
    }

    /// <summary>Sets the limbs to the digits of mantissa * 2^exponent, without the point.</summary>
    void Expand(long mantissa, int exponent) {
      limbs.Clear();
      PushLimbs(mantissa);
      for (int left = Math.Abs(exponent); left > 0;) {
        long factor = 1;
        for (; left > 0 && factor < Limb; --left) {
          factor *= exponent < 0 ? 5 : 2;
        }
        long carry = 0;
        for (int each = 0; each < limbs.Count; ++each) {
          carry += limbs[each] * factor;
          limbs[each] = carry % Limb;
          carry /= Limb;
        }
        PushLimbs(carry);
      }
    }

    /// <summary>Returns the limbs without their last digits, and whether those were 0.</summary>
    long Truncate(int dropped, out bool isExact) {
      long value = 0;
      long unit = 1;
      for (int each = 0; each < dropped % 9; ++each) {
        unit *= 10;
      }
      isExact = true;
      for (int each = limbs.Count - 1; each >= 0; --each) {
        long cut = each > dropped / 9 ? 1 : each == dropped / 9 ? unit : Limb;
        value = value * (Limb / cut) + limbs[each] / cut;
        isExact &= limbs[each] % cut == 0;
      }
      return value;
    }

    /// <summary>Writes 0.001, 1.5, 20.0 or 1.5e20: never the form of an integer.</summary>
    static void PutDecimal(StringBuilder output, string digits, int exponent) {
      int power = digits.Length - 1 + exponent;  // of the first digit
      if (power < -4 || power >= 16) {
        output.Append(digits.Length > 1 ? digits.Insert(1, ".") : digits);
        output.Append('e').Append(Digits(power));
      } else if (power < 0) {
        output.Append("0.").Append('0', -power - 1).Append(digits);
      } else {
        output.Append(digits.PadRight(power + 2, '0').Insert(power + 1, "."));
      }
    }
  }
}
