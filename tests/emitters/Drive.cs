// Makes the calls of a script on the C# emitter. emitter_tests.py describes the script.
// Usage: mono Drive.exe SCRIPT TRACE

using System;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Text;

static class Drive {
  static byte[] BytesOf(string word) {
    if (word[0] != '=') {
      return null;
    }
    var bytes = new byte[word.Length / 2];
    for (int each = 0; each < bytes.Length; ++each) {
      bytes[each] = Convert.ToByte(word.Substring(2 * each + 1, 2), 16);
    }
    return bytes;
  }

  static string TextOf(string word) {
    return word[0] == '=' ? Encoding.UTF8.GetString(BytesOf(word)) : null;
  }

  static void Call(LockstepTrace trace, string call, string name, string word, long number) {
    switch (call) {
      case "int": trace.Int(name, number); break;
      case "uint": trace.UInt(name, unchecked((ulong)number)); break;
      case "float":
        trace.Float(name, BitConverter.ToSingle(BitConverter.GetBytes(number), 0));
        break;
      case "double": trace.Double(name, BitConverter.Int64BitsToDouble(number)); break;
      case "bool": trace.Bool(name, number != 0); break;
      case "text": trace.Text(name, TextOf(word)); break;
      case "code": trace.Text(name, ((char)number).ToString()); break;
      case "hash": trace.Hash(name, BytesOf(word)); break;
      case "counter": trace.Counter(name, number / 4.0); break;
      case "tick": trace.BeginTick(number); break;
      case "end_tick": trace.EndTick(); break;
      case "object": trace.BeginObject(name); break;
      case "list": trace.BeginList(name); break;
      case "entity": trace.BeginEntity(unchecked((ulong)number)); break;
      case "input": trace.BeginInput(); break;
      case "event": trace.BeginEvent(name); break;
      case "end": trace.End(); break;
      case "close": trace.Close(); break;
      case "crash": Process.GetCurrentProcess().Kill(); break;
      default: throw new ArgumentException(call);
    }
  }

  static int Main(string[] arguments) {
    LockstepTrace trace = null;
    foreach (string line in File.ReadAllLines(arguments[0])) {
      string[] words = line.Split(' ');
      long number;
      long.TryParse(words[2], NumberStyles.Integer, CultureInfo.InvariantCulture, out number);
      if (words[0] == "open") {
        double rate = BitConverter.Int64BitsToDouble(number);
        trace = new LockstepTrace(arguments[1], TextOf(words[1]), rate);
      } else {
        Call(trace, words[0], TextOf(words[1]), words[2], number);
      }
    }
    return trace.Close() ? 0 : 1;
  }
}
